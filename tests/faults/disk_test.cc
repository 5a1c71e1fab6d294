#include <gmock/gmock.h>

#include "tests/faults/faulty_env.h"
#include "tests/faults/script.h"

namespace hydrastore::test {
namespace {

// The parameter is the number of calls that the disk still takes.
class FullDisk : public testing::TestWithParam<int> {
 protected:
  // Writes until one fails. An alignment that fails leaves its write standing.
  void WriteUntilFull() {
    OrThrow(script.Apply(**database, steps++, {}));
    OrThrow(script.Apply(**database, steps++, {}));
    env.FillAfter(GetParam());
    Result<WriteReport> written = WriteReport();
    while ((written = script.Apply(**database, steps, {})).ok()) ++steps;
    EXPECT_EQ(written.error().code, ErrorCode::kSystem) << written.error().message;
    EXPECT_TRUE((*database)->Get("target", "c0").ok());
  }

  void ExpectWholeAndWritable() {
    if (!script.IsAfter(**database, steps)) ++steps;
    ASSERT_TRUE(script.IsAfter(**database, steps));
    OrThrow(script.Apply(**database, steps++, {}));
    database->Reopen();
    EXPECT_TRUE(script.IsAfter(**database, steps));
    EXPECT_EQ(OrThrow((*database)->GetStatus()).queued, 0U);
    EXPECT_THAT(OrThrow((*database)->Verify()), testing::IsEmpty());
    // What a follower was told still stands, under the same numbers.
    std::size_t kept = 0;
    OrThrow((*database)->Changes(0, [&](const LinkChange& change) {
      kept += change.seq <= told.size() && told[change.seq - 1] == change.source + change.target;
    }));
    EXPECT_EQ(kept, told.size());
  }

  FaultyEnv env;
  Script script;
  std::size_t steps = 0;
  std::vector<std::string> told;
  std::optional<TestDatabase> database{Options{.on_change = [this](const LinkChange& change) {
    told.push_back(change.source + change.target);
  }}};
};

TEST_P(FullDisk, LosesNothingAndTheStoreGoesOnOnceThereIsRoom) {
  WriteUntilFull();
  env.MakeRoom();
  // RocksDB may be recovering on its own just now, or may need to be opened again.
  if (!(*database)->Apply("target", {}).ok()) database->Reopen();
  ExpectWholeAndWritable();
}

TEST_P(FullDisk, AndThenAPowerCutLoseNothingThatWasAcknowledged) {
  WriteUntilFull();
  database->Close();
  env.CutPower();
  env.MakeRoom();
  database->Reopen();
  ExpectWholeAndWritable();
}

INSTANTIATE_TEST_SUITE_P(AtEveryThirdCall, FullDisk, testing::Range(0, 90, 3));

// The disk stays full until the store is closed, so RocksDB cannot put its manifest right.
TEST(LargeWrite, ThatFailsAtAnyCallIsWholeOrAbsent) {
  FaultyEnv env;
  const Script script;
  bool failed = true;
  for (int room = 0; failed; ++room) {
    TestDatabase database;
    for (const std::size_t step : {0, 1, 2}) OrThrow(script.Apply(*database, step, kLater));
    env.FillAfter(room);
    failed = !script.Apply(*database, 3, kLater).ok();
    database.Close();
    env.MakeRoom();
    database.Reopen();
    EXPECT_TRUE(script.IsAfter(*database, 4) || (failed && script.IsAfter(*database, 3))) << room;
    EXPECT_THAT(OrThrow(database->Verify()), testing::IsEmpty());
  }
}

}  // namespace
}  // namespace hydrastore::test
