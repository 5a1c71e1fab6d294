#include "tools/formats/text/line_reader.h"

#include <gmock/gmock.h>
#include <zstd.h>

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

std::vector<std::string> Lines(const std::string& path, const std::string& encoding = "") {
  const Input input(path, encoding);
  LineReader reader(input);
  std::vector<std::string> lines;
  for (std::string_view line; reader.Next(line);) lines.emplace_back(line);
  return lines;
}

std::string Failure(const std::string& path, const std::string& encoding = "") {
  return test::FailureOf([&] { Lines(path, encoding); });
}

std::string Zstd(const std::string& text) {
  std::string packed(ZSTD_compressBound(text.size()), '\0');
  packed.resize(ZSTD_compress(packed.data(), packed.size(), text.data(), text.size(), 1));
  return packed;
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
  for (int i = 0; i < 90'000; ++i) {
    text += lines.emplace_back(std::to_string(i) + std::string(i % 97, 'x')) + "\r\n";
  }
  EXPECT_EQ(Lines(WriteGzip(path_, text)), lines);
  EXPECT_EQ(Lines(WriteFile(path_, text)), lines);
  EXPECT_EQ(Lines(WriteFile(path_, Zstd(text))), lines);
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

TEST_F(LineReaderTest, ReadsEveryZstdFrameAndRefusesOneThatIsCut) {
  const std::string whole = Zstd("one\ntw");
  EXPECT_THAT(Lines(WriteFile(path_, whole + Zstd("o\n"))), ElementsAre("one", "two"));
  for (std::size_t size = 4; size < whole.size(); ++size) {
    EXPECT_EQ(Failure(WriteFile(path_, whole.substr(0, size))),
              path_ + ": the zstd data is cut short");
  }
}

TEST_F(LineReaderTest, TakesBareCarriageReturnsWhereThereIsNoLineFeed) {
  EXPECT_THAT(Lines(WriteFile(path_, "a\rb\r")), ElementsAre("a", "b"));
}

TEST_F(LineReaderTest, ConvertsTheCharsetThatIsNamed) {
  EXPECT_THAT(Lines(WriteGzip(path_, "Zo\xEB \x80\n"), "windows-1252"), ElementsAre("Zoë €"));
  std::string wide = "\xFF\xFE";
  for (int line = 0; line < 200'000; ++line) wide += {'\x71', '\x67', '\xAC', '\x4E', '\n', '\0'};
  EXPECT_EQ(Lines(WriteFile(path_, wide), "utf-16"), std::vector<std::string>(200'000, "東京"));
  EXPECT_THAT(Failure(WriteFile(path_, wide + 'x'), "utf-16"),
              EndsWith("not in the charset utf-16"));
  EXPECT_THAT(Failure(path_, "runic"), EndsWith("no charset named \"runic\""));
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
