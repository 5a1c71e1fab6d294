#include "store/items.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "store/derived.h"
#include "store/flat.h"
#include "tests/support/temp_dir.h"

namespace hydrastore::store {
namespace {

// Encodes one item, and reads it as any FlatBuffers program would.
template <typename Table, typename Item>
auto AsStored(const Item& item) {
  const std::string record = EncodeItems<Item>({&item, 1});
  return *Verified<Table>(record).items()->Get(0);
}

TEST(Items, LieAsTheSchemaSays) {
  const auto edge = AsStored<fb::Edges>(Edge{1, 2, Date(1952, 3, 11), Date(-44)});
  EXPECT_EQ(std::tuple(edge.neighbour(), edge.role(), edge.start(), edge.end()),
            std::tuple(1U, 2U, 1952L * 512 + 3 * 32 + 11, -44L * 512));
  const auto posting = AsStored<fb::Postings>(Posting{1, 2});
  EXPECT_EQ(std::tuple(posting.entity(), posting.count()), std::tuple(1U, 2));
  const auto judged = AsStored<fb::Judgements>(Judged{7, Ruling::kDifferent, Basis::kSample, 8, 9});
  EXPECT_EQ(
      std::tuple(judged.other(), judged.ruling(), judged.basis(), judged.time(), judged.author()),
      std::tuple(7U, 2U, 2U, 8L, 9UL));
  const auto event = AsStored<fb::Events>(Event{1, 2, 3, 4, 5});
  EXPECT_EQ(
      std::tuple(event.graph(), event.source(), event.target(), event.confidence(), event.linked()),
      std::tuple(1U, 2U, 3U, 4.F, 5U));
  const auto change = AsStored<fb::Changes>(Change{.entity = 3, .side = kTarget, .facts = 2});
  EXPECT_EQ(std::tuple(change.entity(), change.side(), change.facts()), std::tuple(3U, 1, 2));
  const auto claim = AsStored<fb::Claims>(Claim{1, 2});
  EXPECT_EQ(std::tuple(claim.source(), claim.odds()), std::tuple(1U, 2.F));

  const auto candidate =
      AsStored<fb::Candidates>(Candidate{.target = 1, .log_odds = 2, .claim = 3, .probability = 4});
  EXPECT_EQ(std::tuple(candidate.target(), candidate.log_odds(), candidate.claim(),
                       candidate.probability()),
            std::tuple(1U, 2.F, 3.F, 4.F));
  const auto answer =
      AsStored<fb::Answers>(Answer{.other = 5, .confidence = 2, .accepted = 1, .judged = 0});
  EXPECT_EQ(std::tuple(answer.other(), answer.confidence(), answer.accepted(), answer.judged()),
            std::tuple(5U, 2.F, 1, 0));

  Standing given{.matched = 1, .reach = 2, .exposure = 3, .pressure = 4, .degree = 5, .pinned = 6};
  given.guesses[3] = {7, 8};
  const auto standing = AsStored<fb::Standings>(given);
  EXPECT_EQ(
      std::tuple(standing.matched(), standing.reach(), standing.exposure(), standing.pressure(),
                 standing.degree(), standing.pinned(), standing.guesses()->Get(3)->other(),
                 standing.guesses()->Get(3)->probability()),
      std::tuple(1.F, 2.F, 3.F, 4.F, 5U, 6U, 7U, 8.F));
}

TEST(Items, AGenerationOfAnyShapeComesBack) {
  const test::TempDir folder;
  Store store(folder.path(), Access::kCreate);
  for (Role length = 0; length < 40; ++length) {
    Generation written;
    written.correspondence.assign(length, {length, 1, 2});
    written.time_weights.assign(length / 4, 0.5F);
    Transaction transaction(store);
    WriteGeneration(transaction, {1}, written);
    transaction.Commit(/*durable=*/false);
    const Generation read = ReadGeneration(store.Latest(), {1}).value();
    EXPECT_EQ(std::ranges::count(read.correspondence, length, &RolePair::source), length);
    EXPECT_EQ(read.time_weights, written.time_weights);
  }
}

TEST(Items, ATruncatedRecordIsAnError) {
  const std::vector<Posting> postings(20, {1, 1});
  const std::string record = EncodeItems<Posting>(postings);
  std::vector<Posting> read;
  for (std::size_t length = 0; length + 8 < record.size(); ++length) {
    EXPECT_THROW(DecodeItems(record.substr(0, length), read), Failure) << length;
  }
}

}  // namespace
}  // namespace hydrastore::store
