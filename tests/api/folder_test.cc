#include <gtest/gtest.h>

#include <fstream>

#include "tests/support/test_database.h"

namespace hydrastore::test {
namespace {

namespace fs = std::filesystem;

ErrorCode OpenError(const fs::path& path, Access access) {
  return Database::Open(path, {.access = access}).error().code;
}

TEST(Folder, OnlyCreateMakesAStore) {
  const TempDir folder;
  EXPECT_EQ(OpenError(folder / "none", Access::kRead), ErrorCode::kNotAStore);
  EXPECT_EQ(OpenError(folder / "none", Access::kWrite), ErrorCode::kNotAStore);
  EXPECT_TRUE(fs::is_empty(folder.path()));
}

TEST(Folder, SomebodyElsesFilesAreLeftAlone) {
  const TempDir folder;
  std::ofstream(folder / "notes.txt") << "mine";
  EXPECT_EQ(OpenError(folder.path(), Access::kCreate), ErrorCode::kNotAStore);
  EXPECT_EQ(OpenError(folder / "notes.txt", Access::kCreate), ErrorCode::kNotAStore);
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

TEST(Folder, ANewerFormatIsRefusedUntouched) {
  const TempDir folder;
  std::ofstream(folder / "FORMAT") << "hydrastore 2\n";
  EXPECT_EQ(OpenError(folder.path(), Access::kCreate), ErrorCode::kNewerFormat);
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

TEST(Folder, ACreationThatWasCutShortIsFinished) {
  const TempDir folder;
  std::ofstream(folder / "FORMAT").flush();
  EXPECT_EQ(OpenError(folder.path(), Access::kRead), ErrorCode::kNotAStore);
  EXPECT_TRUE(Database::Open(folder.path()).ok());
  EXPECT_TRUE(Database::Open(folder.path(), {.access = Access::kRead}).ok());
}

TEST(Folder, AStoreThatLostItsFilesIsNotMadeAnew) {
  const TempDir folder;
  ASSERT_TRUE(Database::Open(folder.path()).ok());
  fs::remove(folder / "db/CURRENT");
  EXPECT_EQ(OpenError(folder.path(), Access::kCreate), ErrorCode::kDamaged);
}

TEST(Folder, DoesNotGainFilesWithEachOpening) {
  TestDatabase database;
  database.Add("target", {{"t1", "kept", "t2"}});
  for (int write = 0; write < 100; ++write) {
    database.Reopen();
    database.Add("source", {{'a' + std::to_string(write), "kept", 'b' + std::to_string(write)}});
  }
  EXPECT_LT(std::distance(fs::directory_iterator(database.path() / "db"), {}), 90);
}

TEST(Folder, HasOneWriterAndReadersBesideIt) {
  TestDatabase writer;
  writer.Add("target", {{"a1", "kept", "b1"}});
  EXPECT_EQ(OpenError(writer.path(), Access::kWrite), ErrorCode::kBusy);
  Database reader = OrThrow(Database::Open(writer.path(), {.access = Access::kRead}));
  EXPECT_TRUE(reader.Get("target", "a1").ok());
  EXPECT_EQ(reader.Apply("target", {}).error().code, ErrorCode::kInvalidArgument);
  EXPECT_EQ(reader.Align().error().code, ErrorCode::kInvalidArgument);
}

}  // namespace
}  // namespace hydrastore::test
