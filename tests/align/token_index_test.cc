#include "align/memory/token_index.h"

#include <gmock/gmock.h>

#include "store/posting_writer.h"
#include "store/token_journal.h"
#include "tests/support/temp_dir.h"

namespace hydrastore::align {
namespace {

using testing::ElementsAre;

// The parameter is the size at which a transaction turns from a batch into tables.
class CachedPostings : public testing::TestWithParam<std::size_t> {
 protected:
  static constexpr GraphPair kPair{1};

  void Post(Side side, EntityId first, EntityId count, int sign) {
    store::PostingWriter postings;
    for (EntityId entity = first; entity < first + count; ++entity) {
      std::vector tokens = {token_};
      postings.Count(entity, sign, tokens);
    }
    store::Transaction transaction(store_, GetParam());
    std::move(postings).Write(store_.Latest(), transaction, kPair[side], /*is_new=*/false);
    transaction.Commit(/*durable=*/false);
  }

  void CatchUp() {
    view_ = store_.Snapshot();
    index_.CatchUp();
  }

  const store::Token token_ = store::WordToken("skerry");
  test::TempDir folder_;
  store::Store store_{folder_.path(), Access::kCreate};
  store::View view_ = store_.Snapshot();
  TokenIndex index_{view_, kPair};
};

TEST_P(CachedPostings, FollowWritesToEitherGraph) {
  EXPECT_THAT(index_.Counts(token_), ElementsAre(0, 0));
  Post(kTarget, 0, 900, 1);  // Several pages.
  CatchUp();
  EXPECT_EQ(index_.Holders(kTarget, token_).size(), 900U);
  Post(kSource, 7, 1, 1);
  Post(kTarget, 0, 1, -1);
  Post(kTarget, 900, 1, 1);
  CatchUp();
  EXPECT_THAT(index_.Counts(token_), ElementsAre(1, 900));
  EXPECT_EQ(index_.Holders(kTarget, token_).front(), 1U);
}

TEST_P(CachedPostings, AWriteDuringARunIsSeenInTheNext) {
  Post(kSource, 0, 1, 1);
  CatchUp();
  Post(kSource, 1, 1, 1);
  EXPECT_THAT(index_.Counts(token_), ElementsAre(1, 0));
  CatchUp();
  EXPECT_THAT(index_.Counts(token_), ElementsAre(2, 0));
}

TEST_P(CachedPostings, AreNotReadAgainAfterOtherWrites) {
  Post(kSource, 0, 3, 1);
  CatchUp();
  const EntityId* before = index_.Holders(kSource, token_).data();
  store::Transaction transaction(store_, GetParam());
  transaction.Put(store::Key(store::Family::kQueue, 'x'), std::string(100, 'x'));
  transaction.Commit(/*durable=*/false);
  CatchUp();
  EXPECT_EQ(index_.Holders(kSource, token_).data(), before);
}

TEST_P(CachedPostings, FollowAWriteThatTheJournalHasForgotten) {
  EXPECT_THAT(index_.Counts(token_), ElementsAre(0, 0));
  Post(kSource, 0, 1, 1);
  for (std::size_t half = 0; half < 2; ++half) {  // Each is small enough for a batch.
    store::Transaction transaction(store_);
    for (std::size_t day = 0; day < store::TokenJournal::kMostEntries / 2; ++day)
      transaction.Delete(store::PostingsKey(kPair.source, {store::kDays, day}));
    transaction.Commit(/*durable=*/false);
  }
  CatchUp();
  EXPECT_THAT(index_.Counts(token_), ElementsAre(1, 0));
}

INSTANTIATE_TEST_SUITE_P(BothPaths, CachedPostings,
                         testing::Values(1, store::Transaction::kBatchBytes));

}  // namespace
}  // namespace hydrastore::align
