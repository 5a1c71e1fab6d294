#include "tests/cli/cli_fixture.h"
#include "tests/support/test_database.h"

namespace hydrastore::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

class LiveTest : public CliTest {
 protected:
  LiveTest() {
    Ok("ingest s atlas atlas.tsv --names atlas.names.tsv");
    Ok("ingest s archive archive.tsv");
    Put("k1.tsv", "head\trelation\ttail\tstart\tend\nk1\tkept\tl1\t1871-03-04\t1880-06-17\n");
  }
};

TEST_F(LiveTest, RetractTakesFactsNamesEntitiesOrTheGraph) {
  EXPECT_EQ(Ok("retract s archive k1.tsv --dry-run"),
            "archive: would remove 1 fact, 1 entity and 0 names\n");
  EXPECT_EQ(Ok("retract s archive k1.tsv"), "archive: removed 1 fact, 1 entity and 0 names\n");
  EXPECT_THAT(Shell("hydrastore retract s archive k1.tsv").err, HasSubstr("not in the graph: 1"));
  Fails(3, "get s archive k1");
  EXPECT_THAT(Ok("retract s atlas --names atlas.names.tsv --json"),
              HasSubstr(R"("names_removed":3)"));
  EXPECT_THAT(Ok("retract --entity k2 --entity k4 s archive"), HasSubstr("3 facts"));
  EXPECT_EQ(Shell("hydrastore retract s archive --entity k2").status, 3);
  Ok("retract s archive --all");
  EXPECT_THAT(Ok("status s"), Not(HasSubstr("archive")));
  EXPECT_THAT(Fails(1, "retract s archive --all"), HasSubstr("no graph"));
  Fails(2, "retract s atlas");
  Fails(2, "retract s atlas k1.tsv --all");
  EXPECT_EQ(Ok("verify s"), "the store is sound\n");
}

TEST_F(LiveTest, ATruncatedDumpNeedsForce) {
  EXPECT_THAT(Ok("ingest s archive k1.tsv --replace --dry-run"),
              AllOf(HasSubstr("would remove 4 facts"), HasSubstr("needs --force")));
  EXPECT_THAT(Fails(1, "ingest s archive k1.tsv --replace"),
              AllOf(HasSubstr("4 of the 5 facts"), HasSubstr("--force")));
  EXPECT_THAT(Ok("ingest s archive k1.tsv --replace --force"), HasSubstr("removed 4 facts"));
  EXPECT_THAT(Ok("ingest new archive k1.tsv --dry-run"), HasSubstr("would add 1 fact"));
  EXPECT_FALSE(Exists("new"));

  Put("none.tsv", "id\tname\n");
  Put("empty.tsv", "head\trelation\ttail\n");
  EXPECT_THAT(Ok("ingest s atlas --names none.tsv --replace --dry-run"),
              HasSubstr("remove 0 facts, 0 entities and 3 names"));
  EXPECT_THAT(
      Ok("ingest s atlas empty.tsv --names atlas.names.tsv --replace --dry-run"),
      AllOf(HasSubstr("remove 4 facts"), HasSubstr("3 entities are left with names alone")));
}

TEST_F(LiveTest, ALaterJudgementSaysWhatItReplaces) {
  Ok("link s archive atlas --pair k1 Q2 --author ida");
  EXPECT_THAT(Ok("link s atlas archive --no-counterpart Q2 --author walter"),
              ContainsRegex("no longer holds: Q2 and k1 are the same, said ida at 2...-..-..T"));
  EXPECT_THAT(Ok("get s archive k2"), HasSubstr("no match"));
  EXPECT_THAT(Ok("explain s archive k2 Q2"), HasSubstr("Q2 has no counterpart, said walter"));
  EXPECT_THAT(Ok("link s atlas archive --no-counterpart Q2 --forget --json"),
              HasSubstr(R"("verdict":"no_counterpart")"));
  EXPECT_THAT(Ok("get s archive k2"), HasSubstr("Q2"));
}

TEST_F(LiveTest, ChangesCanBeFollowedAndTrimmed) {
  EXPECT_THAT(Ok("changes s"), ContainsRegex("^seq\ttype\t.*\n5\tlinked\tarchive\t"));
  const Outcome followed = Shell(
      "hydrastore changes s --since 5 --follow --json >feed & hydrastore retract s archive k1.tsv;"
      " for try in $(seq 300); do grep -q unlinked feed && break; sleep 0.1; done; kill $!");
  EXPECT_EQ(followed.status, 0);
  EXPECT_EQ(
      Contents("feed"),
      R"({"seq":6,"type":"unlinked","source_graph":"archive","source":"k1","target_graph":"atlas","target":"Q1","confidence":0.0})"
      "\n");
  Ok("changes s --trim 5");
  EXPECT_THAT(Fails(1, "changes s"), HasSubstr("trimmed"));
  Fails(2, "changes s --since -1");
}

TEST_F(LiveTest, EveryCommandWorksBesideAService) {
  Database service = OrThrow(Database::Open(dir_ / "s"));
  EXPECT_THAT(Ok("retract s archive k1.tsv"), HasSubstr("removed 1 fact"));
  EXPECT_FALSE(service.Get("archive", "k1").ok());
  EXPECT_THAT(Ok("ingest s archive k1.tsv"), HasSubstr("added 1 fact"));
  EXPECT_EQ(OrThrow(service.Get("archive", "k1")).matches.at(0).id, "Q1");
  Ok("link s archive atlas --pair k4 Q1");
  EXPECT_THAT(Fails(1, "link s archive atlus --pair k4 Q1"), HasSubstr("no graph"));
  Ok("align s --rebuild");
  EXPECT_THAT(Ok("changes s"), HasSubstr("linked\tarchive\tk4\tatlas\tQ1"));
  Ok("backup s copy");
  EXPECT_EQ(Ok("export copy archive atlas"), Ok("export s archive atlas"));
  EXPECT_EQ(Ok("verify copy --json"), "{\"sound\":true,\"problems\":[]}\n");
}

TEST_F(LiveTest, CommandsThatMeetAllGetTheirTurnEvenAtANewStore) {
  const Outcome outcome = Shell(
      "for n in 1 2 3 4 5 6; do printf 'head\\trelation\\ttail\\nx%s\\tsaw\\ty\\n' $n | hydrastore "
      "ingest new g - & done; wait");
  EXPECT_EQ(outcome.err, "");
  EXPECT_THAT(Ok("status new"), HasSubstr("6 facts"));
}

// tests/stores/README.md says how these were made.
TEST_F(CliTest, AStoreOfEachFormatOpensWhole) {
  int stores = 0;
  for (const std::filesystem::path& file : std::filesystem::directory_iterator(HYDRASTORE_STORES)) {
    if (file.extension() != ".gz") continue;
    ++stores;
    ASSERT_EQ(Shell("rm -rf old && mkdir old && tar -C old -xzf '" + file.string() + "'").status,
              0);
    EXPECT_EQ(Ok("verify old/store"), "the store is sound\n");
    EXPECT_EQ(Shell("hydrastore export old/store ledger encyclopedia --top 3").out,
              Contents("old/export.tsv"));
    EXPECT_EQ(Shell("hydrastore changes old/store").out, Contents("old/changes.tsv"));
    EXPECT_THAT(Ok("ingest old/store ledger old/ledger.tsv --replace --dry-run"),
                AllOf(HasSubstr("would add 0 facts"), Not(HasSubstr("remove"))));
    EXPECT_THAT(Ok("facts old/store ledger --during 1860"),
                AllOf(HasSubstr("L31"), Not(HasSubstr("L33"))));
    Ok("align old/store");
    EXPECT_THAT(Ok("get old/store ledger L35"), HasSubstr("Ida Marsh"));
    Ok("align old/store --rebuild");
    EXPECT_THAT(Ok("explain old/store ledger L36"), HasSubstr("has no counterpart, said registry"));
    EXPECT_THAT(Ok("inspect old/store ledger L31"), HasSubstr("name vector"));
    EXPECT_EQ(Ok("verify old/store"), "the store is sound\n");
  }
  EXPECT_GE(stores, 1);
}

}  // namespace
}  // namespace hydrastore::test
