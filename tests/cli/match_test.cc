#include <csignal>
#include <string>

#include "tests/cli/cli_fixture.h"

namespace hydrastore::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

const std::string kMatch =
    "match archive.tsv atlas.tsv --seeds seeds.tsv"
    " --source-names archive.names.tsv --target-names atlas.names.tsv";

class MatchTest : public CliTest {
 protected:
  // Whatever a test does, no temporary store or draft of an output outlives the program.
  void TearDown() override { EXPECT_EQ(Shell("find . -name '*hydrastore-*'").out, ""); }
};

TEST_F(MatchTest, PrintsTheAcceptedLinks) {
  EXPECT_THAT(
      Ok(kMatch),
      AllOf(StartsWith("source\ttarget\trank\tconfidence\taccepted\tsource_name\ttarget_name\n"),
            ContainsRegex("\nk1\tQ1\t1\t[01]\\.[0-9]{4}\ttrue\tIngrid Solvang\tIngrid Solvang\n"),
            HasSubstr("\nl1\tQ11\t1\t1.0000\ttrue\t\t\n"), Not(HasSubstr("k4")),
            Not(HasSubstr("false"))));
}

TEST_F(MatchTest, PrintsJsonLines) {
  EXPECT_THAT(Ok(kMatch + " --json"),
              AllOf(StartsWith(R"({"source":"k1","target":"Q1","rank":1,)"),
                    HasSubstr(R"({"source":"l1","target":"Q11","rank":1,"confidence":1.0,)"
                              R"("accepted":true,"source_name":"","target_name":""})"
                              "\n")));
}

TEST_F(MatchTest, ReadsGzipFromStandardInput) {
  WriteGzip(dir_ / "packed", Contents("atlas.tsv"));
  EXPECT_EQ(Ok("match archive.tsv - --seeds seeds.tsv --top 3 --threads 1 < packed"),
            Ok("match archive.tsv atlas.tsv --seeds seeds.tsv --top 3"));
}

TEST_F(MatchTest, ANamedStoreStaysWithTheTargetAsItsReference) {
  const std::string links = Ok(kMatch + " --store s --top 5");
  EXPECT_EQ(Ok("export s source target --top 5"), links);
  EXPECT_THAT(Ok("status s"), StartsWith("target: 5 entities, 4 facts (the reference)\n"));
}

TEST_F(MatchTest, RefusesAStoreThatHasGraphs) {
  Ok("ingest s mine atlas.tsv");
  const std::string before = Ok("status s");
  EXPECT_THAT(Fails(1, kMatch + " --store s"), HasSubstr("s already has graphs"));
  EXPECT_EQ(Ok("status s"), before);
}

TEST_F(MatchTest, ABadFileOnEitherSideMakesNoStore) {
  Put("bad.tsv", "head\trelation\ttail\na\tr\n");
  EXPECT_THAT(Fails(1, "match bad.tsv atlas.tsv --store s"), HasSubstr("bad.tsv:2: "));
  EXPECT_THAT(Fails(1, "match atlas.tsv bad.tsv --store s"), HasSubstr("bad.tsv:2: "));
  EXPECT_FALSE(Exists("s"));
}

TEST_F(MatchTest, ReplacesAnOutputFileOnlyOnSuccess) {
  Put("links.tsv", "precious");
  Fails(1, "match archive.tsv missing.tsv -o links.tsv");
  EXPECT_EQ(Contents("links.tsv"), "precious");
  EXPECT_EQ(Ok(kMatch + " -o links.tsv"), "");
  EXPECT_EQ(Contents("links.tsv"), Ok(kMatch));
}

TEST_F(MatchTest, AnOutputFileKeepsItsPermissionsAndSymbolicLinks) {
  Shell("touch private && chmod 600 private && ln -s private alias");
  Ok(kMatch + " -o alias");
  EXPECT_THAT(Contents("private"), StartsWith("source\t"));
  EXPECT_THAT(Shell("ls -l private").out, StartsWith("-rw-------"));
}

TEST_F(MatchTest, ChecksTheOutputPathBeforeAnyWork) {
  EXPECT_THAT(Fails(1, "match missing.tsv missing.tsv -o no/links.tsv"), HasSubstr("cannot write"));
  EXPECT_THAT(Fails(1, "match missing.tsv missing.tsv -o tmp"), HasSubstr("cannot write tmp"));
}

TEST_F(MatchTest, AFullDiskIsAFailure) {
  EXPECT_THAT(Fails(1, kMatch + " > /dev/full"), HasSubstr("No space left on device"));
}

TEST_F(MatchTest, ASignalRemovesWhatIsTemporary) {
  // Opening the pipe's other end waits until the program, with its draft begun, reads from it.
  const Outcome outcome = Shell(
      "mkfifo pipe; hydrastore match pipe atlas.tsv -o links.tsv & exec 3>pipe;"
      " ls -A; kill $!; wait $!");
  EXPECT_THAT(outcome.out, HasSubstr(".hydrastore-"));
  EXPECT_EQ(outcome.status, 128 + SIGTERM);
  EXPECT_FALSE(Exists("links.tsv"));
}

TEST_F(MatchTest, WarnsOfSeedsWithTheSidesSwapped) {
  const Outcome outcome = Shell("hydrastore match atlas.tsv archive.tsv --seeds seeds.tsv");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("2 of 2; the first is source l1 and target Q11"));
}

}  // namespace
}  // namespace hydrastore::test
