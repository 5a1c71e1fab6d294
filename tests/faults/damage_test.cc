#include <gmock/gmock.h>

#include "store/dense.h"
#include "store/derived.h"
#include "store/directory.h"
#include "store/paged_set.h"
#include "tests/formats/files.h"
#include "tests/support/generated_pair.h"

namespace hydrastore::test {
namespace {

namespace fs = std::filesystem;
using store::Family;
using store::Key;
using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Damage : public testing::Test {
 protected:
  Damage() {
    pair.LoadInto(database);
    database.Judge({*pair.truth.begin()});
  }

  // Replaces the first record under `prefix`, or deletes it, and returns what it was.
  std::string Replace(const Key& prefix, const std::string& record, std::optional<Key>& key) {
    database.Close();
    std::string before;
    {
      store::Store store(database.path(), Access::kWrite);
      store.Latest().Scan(prefix, key.value_or(prefix),
                          [&](std::string_view found, const std::string& old) {
                            key = key.value_or(Key(prefix.family(), found));
                            before = old;
                            return false;
                          });
      store::Transaction transaction(store);
      transaction.Put(key.value(), record);
      transaction.Commit(/*durable=*/false);
    }
    database.Reopen();
    return before;
  }

  std::vector<std::string> ProblemsWith(const Key& prefix, const std::string& record) {
    std::optional<Key> key;
    const std::string before = Replace(prefix, record, key);
    std::vector<std::string> problems = OrThrow(database->Verify());
    Replace(prefix, before, key);
    return problems;
  }

  GeneratedPair pair{60, 1};
  TestDatabase database;
  const store::GraphPair graphs{1};
};

TEST_F(Damage, VerifyNoticesEachKindOfRecordThatIsMissingOrUnreadable) {
  const std::pair<Key, const char*> cases[] = {
      {store::EdgesKey(1), "only one of its ends"},
      {Key(Family::kFacts, 'r'), "a relation has no name"},
      {Key(Family::kPublished, 'i'), "an ID does not lead"},
      {Key(Family::kYears), "index of years"},
      {Key(Family::kMonths), "index of months"},
      {Key(Family::kDays), "index of days"},
      {Key(Family::kPostings), "index of intervals"},
      {Key(Family::kJudgements), "only one of its entities"},
      {store::AnswersKey(graphs, store::kSource), "different links"},
      {Key(Family::kPublished, 'f'), "change feed"},
      {store::CandidatesKey(graphs), "claims do not match"},
      {store::EncodingsKey(graphs, store::kTarget), "targets' vectors"},
      {store::HyperedgesKey(graphs), "does not match the projections"},
      {store::ShelvesKey(graphs), "bank does not match"}};
  for (const auto& [prefix, problem] : cases) {
    EXPECT_THAT(ProblemsWith(prefix, ""), Contains(HasSubstr(problem)));
    EXPECT_THAT(ProblemsWith(prefix, "not a record at all"), Contains(HasSubstr("damaged record")))
        << problem;
  }
  EXPECT_THAT(OrThrow(database->Verify()), IsEmpty());
}

TEST_F(Damage, AStrayNumberIsAnErrorAndTheAnswersStand) {
  const Ranking before = database.Ranked();
  std::optional<Key> key;
  Replace(store::EdgesKey(1),
          store::EncodeItems<store::Edge>(std::array{store::Edge{1U << 30U, 0, {}, {}}}, 1), key);
  EXPECT_EQ(database->Rebuild().error().code, ErrorCode::kDamaged);
  EXPECT_TRUE(database.Ranked() == before);
}

TEST_F(Damage, ARebuildMendsDerivedRecords) {
  std::optional<Key> key;
  Replace(store::CandidatesKey(graphs), "not a record at all", key);
  OrThrow(database->Rebuild());
  EXPECT_THAT(OrThrow(database->Verify()), IsEmpty());
}

TEST_F(Damage, AFlippedByteInAnyTableIsFoundAndNotCopied) {
  database.Close();
  int tables = 0;
  for (const fs::path& file : fs::directory_iterator(database.path() / "db")) {
    if (file.extension() != ".sst") continue;
    ++tables;
    const std::string whole = ReadFile(file);
    std::string damaged = whole;
    damaged[20] ^= 1;
    WriteFile(file, damaged);
    const Result<Database> reader = Database::Open(database.path(), {.access = Access::kRead});
    const auto problems = reader.value().Verify();
    EXPECT_TRUE(problems.ok() ? !problems.value().empty()
                              : problems.error().code == ErrorCode::kDamaged)
        << file;
    const TempDir elsewhere;
    EXPECT_FALSE(reader.value().Backup(elsewhere / "copy").ok());
    EXPECT_TRUE(fs::is_empty(elsewhere.path()));
    WriteFile(file, whole);
  }
  EXPECT_GE(tables, 10);
}

TEST_F(Damage, AMissingTableOrAShortManifestIsNotTakenForAnEarlierState) {
  database.Close();
  const std::vector<fs::path> files(fs::directory_iterator(database.path() / "db"), {});
  for (const fs::path& file : files) {
    const bool is_manifest = file.filename().string().starts_with("MANIFEST");
    if (!is_manifest && file.extension() != ".sst") continue;
    const std::string whole = ReadFile(file);
    is_manifest ? fs::resize_file(file, whole.size() - 100) : void(fs::remove(file));
    const Result<Database> reader = Database::Open(database.path(), {.access = Access::kRead});
    EXPECT_EQ((reader.ok() ? reader.value().Verify().error() : reader.error()).code,
              ErrorCode::kDamaged)
        << file;
    EXPECT_EQ(Database::Open(database.path()).error().code, ErrorCode::kDamaged) << file;
    WriteFile(file, whole);
  }
  database.Reopen();
  EXPECT_THAT(OrThrow(database->Verify()), IsEmpty());
}

TEST_F(Damage, ADamagedLogIsRefusedAndNotDropped) {
  const TempDir copy;  // Of a store that is open, as a crash would leave it.
  fs::copy(database.path(), copy.path(), fs::copy_options::recursive);
  fs::path log;
  for (const fs::path& file : fs::directory_iterator(copy / "db")) {
    if (file.extension() == ".log" && fs::file_size(file) > 1000) log = file;
  }
  std::string bytes = ReadFile(log);
  bytes.at(500) ^= 1;
  WriteFile(log, bytes);
  EXPECT_EQ(Database::Open(copy.path()).error().code, ErrorCode::kDamaged);
  EXPECT_TRUE(ReadFile(log) == bytes);
}

TEST_F(Damage, ABackupIsAStoreOfItsOwn) {
  const TempDir elsewhere;
  database.Add("source", {{"s1", "r0", "s2", "1900"}}, {}, kLater);
  OrThrow(database->Backup(elsewhere / "a/copy/"));
  EXPECT_THAT(database->Backup(elsewhere / "a").error().message, HasSubstr("not empty"));
  Database copy = OrThrow(Database::Open(elsewhere / "a/copy", {.access = Access::kWrite}));
  EXPECT_GT(OrThrow(copy.Align()).visits, 0U);
  OrThrow(database->Align());
  EXPECT_THAT(AcceptedIn(copy), Not(IsEmpty()));
  EXPECT_TRUE(Replay(copy) == AcceptedIn(*database));
  EXPECT_THAT(OrThrow(copy.Verify()), IsEmpty());
}

}  // namespace
}  // namespace hydrastore::test
