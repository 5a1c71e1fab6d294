#include "store/transaction.h"

#include <gtest/gtest.h>

#include <optional>

#include "tests/support/temp_dir.h"

namespace hydrastore::store {
namespace {

// The parameter is the size at which a transaction turns from a batch into tables.
class Transactions : public testing::TestWithParam<std::size_t> {
 protected:
  static constexpr std::uint32_t kKeys = 500;

  // Out of order and across column families.
  static void Fill(Transaction& transaction, const std::string& record) {
    for (std::uint32_t step = 0; step < kKeys; ++step) {
      for (const Family family : {Family::kFacts, Family::kQueue}) {
        transaction.Put(Key(family, step * 7 % kKeys), record);
      }
    }
  }

  static std::size_t Count(const View& view, const std::string& wanted) {
    std::size_t count = 0;
    for (const Family family : {Family::kFacts, Family::kQueue}) {
      view.Scan(Key(family), Key(family), [&](std::string_view /*key*/, const std::string& record) {
        count += record == wanted ? 1 : 0;
        return true;
      });
    }
    return count;
  }

  void Commit(const std::string& record) {
    Transaction transaction(*store, GetParam());
    Fill(transaction, record);
    transaction.Commit(/*durable=*/true);
  }

  test::TempDir folder;
  std::optional<Store> store{std::in_place, folder.path(), Access::kCreate};
};

TEST_P(Transactions, ReplaceDeleteAndSurviveReopening) {
  Commit("old");
  Commit("new");
  store.reset();
  store.emplace(folder.path(), Access::kWrite);
  EXPECT_EQ(Count(store->Latest(), "new"), 2 * kKeys);
  Commit("");
  EXPECT_EQ(Count(store->Latest(), "new") + Count(store->Latest(), "old"), 0U);
}

TEST_P(Transactions, KeepWhatWasSpilledAndWhatCameAfter) {
  Transaction transaction(*store, GetParam());
  Fill(transaction, "record");
  transaction.Spill();
  transaction.Put(Key(Family::kFacts, kKeys), "record");
  EXPECT_EQ(Count(store->Latest(), "record"), 0U);
  transaction.Commit(/*durable=*/false);
  EXPECT_EQ(Count(store->Latest(), "record"), 2 * kKeys + 1);
}

TEST_P(Transactions, LeaveNothingUnlessCommitted) {
  {
    Transaction transaction(*store, GetParam());
    Fill(transaction, "record");
    EXPECT_EQ(std::filesystem::is_empty(folder / "staging"), GetParam() > 100);
  }
  EXPECT_EQ(Count(store->Latest(), "record"), 0U);
  EXPECT_TRUE(std::filesystem::is_empty(folder / "staging"));
}

TEST_P(Transactions, AreHiddenFromAnEarlierSnapshot) {
  Commit("old");
  const View snapshot = store->Snapshot();
  Commit("new");
  EXPECT_EQ(Count(snapshot, "old"), 2 * kKeys);
}

INSTANTIATE_TEST_SUITE_P(BothPaths, Transactions, testing::Values(100, Transaction::kBatchBytes));

}  // namespace
}  // namespace hydrastore::store
