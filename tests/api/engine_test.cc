#include <gmock/gmock.h>

#include <algorithm>
#include <random>
#include <stdexcept>
#include <thread>

#include "tests/support/generated_pair.h"

// What holds of the engine on generated graphs.
namespace hydrastore::test {
namespace {

Ranking RankingOf(const GeneratedPair& pair, Options options = {}) {
  TestDatabase database(std::move(options));
  pair.LoadInto(database);
  return database.Ranked();
}

void ExpectGoodAndConsistent(const GeneratedPair& pair, TestDatabase& database) {
  const Links links = database.Accepted();
  EXPECT_GT(pair.Precision(links), 0.98);
  EXPECT_GT(pair.Recall(links), 0.93);
  Links mirrored;
  for (const auto& [target, source] : database.Accepted("target", "source"))
    mirrored[source] = target;
  EXPECT_TRUE(mirrored == links) << "the two sides disagree, or the links are not one to one";
  EXPECT_EQ(OrThrow(database->GetStatus()).queued, 0U);
}

TEST(Engine, AlignsWithoutSeedsOrNames) {
  const GeneratedPair pair(2000, 1);
  TestDatabase database;
  pair.LoadInto(database);
  ExpectGoodAndConsistent(pair, database);
}

TEST(Engine, GivesTheSameRankingOnAnyNumberOfThreads) {
  const GeneratedPair pair(9000, 2);  // More than one batch.
  EXPECT_TRUE(RankingOf(pair, {.threads = 1}) == RankingOf(pair, {.threads = 5}));
}

TEST(Engine, GivesTheSameRankingForAnyOrderOfRows) {
  GeneratedPair pair(600, 3);
  const Ranking in_order = RankingOf(pair);
  std::mt19937 random(3);
  std::ranges::shuffle(pair.source, random);
  std::ranges::shuffle(pair.target, random);
  EXPECT_TRUE(RankingOf(pair) == in_order);
}

TEST(Engine, GivesTheSameRankingWithLittleOrNoRoomInItsCache) {
  const GeneratedPair pair(300, 4);
  const Ranking with_room = RankingOf(pair);
  for (const std::size_t bytes : {1, 1'000'000, 1'500'000, 2'000'000})
    EXPECT_TRUE(RankingOf(pair, {.cache_bytes = bytes}) == with_room) << bytes;
}

TEST(Engine, ARebuildRepeatsTheFirstAlignment) {
  TestDatabase database;
  GeneratedPair(600, 5).LoadInto(database);
  const Ranking first = database.Ranked();
  EXPECT_GT(OrThrow(database->Rebuild()).visits, 600U);
  EXPECT_TRUE(database.Ranked() == first);
}

TEST(Engine, QueuedWorkWaitsInTheStore) {
  const GeneratedPair pair(600, 6);
  TestDatabase database;
  pair.LoadInto(database, kLater);
  database.Reopen();
  EXPECT_GT(OrThrow(database->GetStatus()).queued, 600U);
  EXPECT_THAT(database.Ranked(), testing::IsEmpty());
  OrThrow(database->Align());
  ExpectGoodAndConsistent(pair, database);
  EXPECT_EQ(OrThrow(database->Align()).visits, 0U);
}

TEST(Engine, AnInterruptedRunPublishesNothingAndIsResumed) {
  const GeneratedPair pair(600, 7);
  const auto interrupt = [](const Progress& progress) {
    if (progress.round == 2) throw std::runtime_error("interrupted");
  };
  for (const std::size_t cache_bytes : {std::size_t{1}, Options().cache_bytes}) {
    TestDatabase database({.cache_bytes = cache_bytes, .on_progress = interrupt});
    pair.LoadInto(database, kLater);
    EXPECT_FALSE(database->Align().ok());
    EXPECT_THAT(database.Ranked(), testing::IsEmpty());
    database.Reopen();
    OrThrow(database->Align());
    ExpectGoodAndConsistent(pair, database);
  }
}

TEST(Engine, ARunThatEndsBetweenWeighingAndBiddingIsResumed) {
  const GeneratedPair pair(8500, 11);  // Two batches, and the first is saved.
  const auto interrupt = [](const Progress& progress) {
    if (progress.round == 2 && progress.done > 0 && progress.done == progress.total)
      throw std::runtime_error("interrupted");
  };
  TestDatabase database({.cache_bytes = 1, .on_progress = interrupt});
  pair.LoadInto(database, kLater);
  EXPECT_FALSE(database->Align().ok());
  database.Reopen();
  EXPECT_THAT(OrThrow(database->Verify()), testing::IsEmpty());
  OrThrow(database->Align());
  EXPECT_THAT(OrThrow(database->Verify()), testing::IsEmpty());
  ExpectGoodAndConsistent(pair, database);
}

TEST(Engine, OneFactReadsASmallPartOfTheGraph) {
  const GeneratedPair pair(9000, 8);
  TestDatabase database;
  pair.LoadInto(database);
  database.Reopen();
  database.Add("source", {{"s1", "r0", "s2", "1900", "1905"}}, {}, kLater);
  const AlignReport work = OrThrow(database->Align());
  EXPECT_GE(work.visits, 2U);
  EXPECT_LT(work.visits, 100U);
  EXPECT_LT(work.entities_read, 500U);
  EXPECT_EQ(work.generations, 0U);
}

TEST(Engine, EntitiesThatArriveFactByFactGetTheirLinks) {
  GeneratedPair pair(2000, 9);
  Links late;
  Rows late_source;
  Rows late_target;
  const auto hold_back = [](Rows& rows, const std::string& id, Rows& held) {
    std::erase_if(rows, [&](const Row& row) {
      if (row.head == id || row.tail == id) held.push_back(row);
      return row.head == id || row.tail == id;
    });
  };
  for (int person = 0; person < 40; ++person) {
    const auto& [source, target] =
        *late.insert(*pair.truth.find('s' + std::to_string(person))).first;
    person % 2 == 0 ? hold_back(pair.source, source, late_source)
                    : hold_back(pair.target, target, late_target);
  }
  TestDatabase database;
  pair.LoadInto(database);
  for (const Row& row : late_source) database.Add("source", {row});
  database.Reopen();
  for (const Row& row : late_target) database.Add("target", {row});

  ExpectGoodAndConsistent(pair, database);
  const Links links = database.Accepted();
  EXPECT_GE(std::ranges::count_if(late,
                                  [&](const auto& link) {
                                    return links.contains(link.first) &&
                                           links.at(link.first) == link.second;
                                  }),
            37);
}

TEST(Engine, ReadersSeeNoAnswersOrAllOfThem) {
  TestDatabase database;
  GeneratedPair(2000, 10).LoadInto(database, kLater);
  std::vector<std::size_t> seen;
  {
    const std::jthread reader([&](const std::stop_token& stop) {
      do {
        seen.push_back(database.Accepted().size());
      } while (!stop.stop_requested());
    });
    OrThrow(database->Align());
    OrThrow(database->Rebuild());
  }
  EXPECT_THAT(seen, testing::Each(testing::AnyOf(0U, database.Accepted().size())));
}

}  // namespace
}  // namespace hydrastore::test
