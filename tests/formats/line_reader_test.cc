#include "tools/formats/line_reader.h"

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "tests/formats/files.h"
#include "tests/support/temp_dir.h"

namespace hydrastore::formats {
namespace {

using test::WriteFile;
using test::WriteGzip;
using testing::ElementsAre;
using testing::EndsWith;
using testing::IsEmpty;

std::vector<std::string> Lines(const std::string& path) {
  LineReader reader(path);
  std::vector<std::string> lines;
  for (std::string_view line; reader.Next(line);) lines.emplace_back(line);
  return lines;
}

std::string Failure(const std::string& path) {
  return test::FailureOf([&] { Lines(path); });
}

class LineReaderTest : public testing::Test {
 protected:
  test::TempDir dir_;
  std::string path_ = dir_ / "lines";
};

TEST_F(LineReaderTest, TakesBothLineEndsAndALastLineWithoutOne) {
  EXPECT_THAT(Lines(WriteFile(path_, "a\nb\r\n\nc")), ElementsAre("a", "b", "", "c"));
}

TEST_F(LineReaderTest, AnEmptyFileHasNoLines) {
  EXPECT_THAT(Lines(WriteFile(path_, "")), IsEmpty());
}

TEST_F(LineReaderTest, DropsByteOrderMarks) {
  EXPECT_THAT(Lines(WriteFile(path_, "\uFEFFx\n\uFEFFy\n")), ElementsAre("x", "y"));
}

TEST_F(LineReaderTest, KnowsGzipByContentAndReadsEveryMember) {
  WriteGzip(path_, "a\nb");
  EXPECT_THAT(Lines(WriteGzip(path_, "c\nd\n")), ElementsAre("a", "bc", "d"));
  EXPECT_THAT(Lines(WriteFile(dir_ / "plain.gz", "a\n")), ElementsAre("a"));
}

TEST_F(LineReaderTest, KeepsLinesWholeAcrossChunks) {
  std::vector<std::string> lines;
  std::string text;
  for (int i = 0; i < 30'000; ++i) {
    text += lines.emplace_back(std::to_string(i) + std::string(i % 97, 'x')) + "\r\n";
  }
  EXPECT_EQ(Lines(WriteGzip(path_, text)), lines);
  EXPECT_EQ(Lines(WriteFile(path_, text)), lines);
}

TEST_F(LineReaderTest, RefusesGzipThatIsCutAnywhere) {
  const std::string whole = test::ReadFile(WriteGzip(path_, "one\ntwo\nthree\n"));
  for (std::size_t size = 2; size < whole.size(); ++size) {
    EXPECT_EQ(Failure(WriteFile(path_, whole.substr(0, size))),
              path_ + ": the gzip data is cut short");
  }
}

TEST_F(LineReaderTest, RefusesGzipWithAWrongChecksum) {
  std::string bytes = test::ReadFile(WriteGzip(path_, "one\ntwo\n"));
  bytes[bytes.size() - 8] ^= 1;
  EXPECT_EQ(Failure(WriteFile(path_, bytes)), path_ + ": the gzip data is corrupt");
}

TEST_F(LineReaderTest, NamesAMissingFileAndAFolder) {
  EXPECT_EQ(Failure(path_), path_ + ": No such file or directory");
  EXPECT_EQ(Failure(dir_.path()), dir_.path().string() + ": Is a directory");
}

TEST_F(LineReaderTest, TakesALineUpToTheLimit) {
  const std::string longest(kMaxLineBytes, 'x');
  EXPECT_EQ(Lines(WriteFile(path_, "a\n" + longest + "\nb")).at(1), longest);
  EXPECT_EQ(Failure(WriteFile(path_, "a\n" + longest + "x\nb")),
            path_ + ":2: the line is longer than 1048576 bytes");
}

TEST_F(LineReaderTest, GivesUpOnALineThatNeverEnds) {
  EXPECT_THAT(Failure("/dev/zero"), EndsWith(":1: the line is longer than 1048576 bytes"));
}

}  // namespace
}  // namespace hydrastore::formats
