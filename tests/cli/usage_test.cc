#include <string>

#include "tests/cli/cli_fixture.h"
#include "tools/cli/terminal.h"

namespace hydrastore::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::MatchesRegex;

using UsageTest = CliTest;

TEST_F(UsageTest, EveryHelpHasExamples) {
  for (const std::string command :
       {"", "match", "ingest", "link", "align", "get", "export", "facts", "eval", "status"}) {
    EXPECT_THAT(Ok(command + " --help"),
                AllOf(HasSubstr("Examples:"), HasSubstr("  hydrastore " + command)));
  }
}

TEST_F(UsageTest, PrintsTheVersion) {
  EXPECT_THAT(Ok("--version"), MatchesRegex("hydrastore [0-9]+\\.[0-9]+\\.[0-9]+\n"));
}

TEST_F(UsageTest, WrongUsageExitsWithTwoAndPointsToTheHelp) {
  for (const char* arguments : {"",
                                "frobnicate",
                                "status",
                                "status s extra",
                                "status s --nope",
                                "match archive.tsv",
                                "match - -",
                                "ingest s g",
                                "ingest s g - --names -",
                                "link s a b",
                                "link s a b --pair x",
                                "link s a b seeds.tsv --pair x y",
                                "link s a b seeds.tsv --different --forget",
                                "align s --threads -1",
                                "get s g",
                                "get s g x --top 0",
                                "export s a b --top 11",
                                "eval s a b",
                                "export s a b --format xml",
                                "export s a b --format nt --top 2",
                                "export s a b --source-base here",
                                "facts s g --during soon",
                                "facts s g --format nt",
                                "ingest s g - --columns hed=a",
                                "ingest s g - --date-format roman"}) {
    EXPECT_THAT(Fails(2, arguments), HasSubstr("--help")) << arguments;
  }
  EXPECT_FALSE(Exists("s"));
}

TEST_F(UsageTest, OnlyIngestAndMatchMakeAStore) {
  for (const char* arguments :
       {"status nowhere", "align nowhere", "get nowhere g x", "export nowhere a b",
        "eval nowhere a b seeds.tsv", "link nowhere a b seeds.tsv"}) {
    EXPECT_THAT(Fails(1, arguments), HasSubstr("nowhere")) << arguments;
  }
  EXPECT_FALSE(Exists("nowhere"));
}

TEST(PrintableTest, SpellsOutControlsAndInvalidBytesOnly) {
  EXPECT_EQ(cli::Printable("O'Neill \\ Łódź 東京"), "O'Neill \\ Łódź 東京");
  EXPECT_EQ(cli::Printable("\x1b[2J\n\x7f|\xc2\x9b|\xff"), R"(\x1b[2J\x0a\x7f|\xc2\x9b|\xff)");
}

}  // namespace
}  // namespace hydrastore::test
