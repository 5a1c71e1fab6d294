#include <string>

#include "tests/cli/cli_fixture.h"

namespace hydrastore::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

using IngestTest = CliTest;

TEST_F(IngestTest, ReportsWhatItAdded) {
  Put("more.tsv", "head\trelation\ttail\tstart\tend\nQ4\tkeeper_of\tQ12\t1950\t1940\n");
  EXPECT_EQ(Ok("ingest s atlas atlas.tsv --names atlas.names.tsv"),
            "atlas: added 4 facts, 5 entities and 3 names\n");
  EXPECT_EQ(Ok("ingest s atlas atlas.tsv more.tsv --json"),
            R"({"graph":"atlas","facts_added":1,"facts_repeated":4,"names_added":0,)"
            R"("entities_added":1,"reversed_intervals":1,"name_vectors_set":0,)"
            R"("facts_removed":0,"names_removed":0,"entities_removed":0,"name_vectors_removed":0,)"
            R"("judgements_removed":0,"entities_left_bare":0,)"
            R"("not_found":0,"needs_force":false,"dry_run":false})"
            "\n");
  EXPECT_EQ(Ok("status s --json"),
            R"({"queued":0,"graphs":[{"name":"atlas","entities":6,"facts":5,)"
            R"("min_confidence":0.62,"same_ids":false,"precision":null}],)"
            R"("searches_waiting":0,"without":[],)"
            R"("llm":{"model":"","calls":0,"tokens":0,"problem":""},)"
            R"("embed":{"model":"","calls":0,"tokens":0,"problem":""},"last_change":0})"
            "\n");
}

TEST_F(IngestTest, ABadRowInAnyFileChangesNothing) {
  Put("bad.tsv", "head\trelation\ttail\tstart\nx\tr\ty\t1990\nx\tr\tz\tsoon\n");
  EXPECT_THAT(Fails(1, "ingest s g archive.tsv bad.tsv"),
              AllOf(StartsWith("hydrastore: bad.tsv:3: "), HasSubstr("soon")));
  EXPECT_FALSE(Exists("s"));

  Ok("ingest s g atlas.tsv");
  const std::string before = Ok("status s");
  Fails(1, "ingest s g archive.tsv bad.tsv");
  Fails(1, "ingest s g archive.tsv --names bad.tsv");
  EXPECT_EQ(Ok("status s"), before);
}

class StoreTest : public CliTest {
 protected:
  void SetUp() override {
    Ok("ingest s atlas atlas.tsv --names atlas.names.tsv");
    Ok("ingest s archive archive.tsv --names archive.names.tsv");
    ASSERT_EQ(Ok("link s archive atlas seeds.tsv"), "judged 2 pairs the same\n");
  }
};

TEST_F(StoreTest, GetAnswersFromEitherSide) {
  EXPECT_THAT(Ok("get s archive k3"), ContainsRegex(R"(^archive k3 \(Maeve Orr\)
  accepted +[01]\.[0-9]{4}  atlas Q3 \(Maeve Orr\)
$)"));
  EXPECT_EQ(Ok("get s atlas Q11 --json"),
            R"({"graph":"atlas","id":"Q11","name":"","matches":[{"graph":"archive","id":"l1",)"
            R"("name":"","confidence":1.0,"accepted":true,"judged":true}]})"
            "\n");
}

TEST_F(StoreTest, NoMatchIsAnAnswer) {
  EXPECT_EQ(Ok("get s archive k4"), "archive k4\n  no match\n");
  EXPECT_THAT(Ok("get s archive k4 --json"), EndsWith("\"matches\":[]}\n"));
}

TEST_F(StoreTest, GetAnswersWhatItCanAndExitsWithThreeForTheRest) {
  const Outcome outcome = Shell("hydrastore get s archive k1 nobody k2");
  EXPECT_EQ(outcome.status, 3);
  EXPECT_EQ(outcome.out, Ok("get s archive k1 k2"));
  EXPECT_THAT(outcome.err, HasSubstr("nobody"));
  EXPECT_THAT(Fails(1, "get s nograph k1"), HasSubstr("nograph"));
}

TEST_F(StoreTest, IdsAreTakenAsTyped) {
  Put("odd.tsv", "head\trelation\ttail\n[a,b]\tr\t-x\nstatus\tr\t[]\n");
  Ok("ingest s archive odd.tsv");
  EXPECT_THAT(Ok("get s archive '[a,b]' status '[]' -- -x"),
              AllOf(HasSubstr("archive [a,b]"), HasSubstr("archive status"),
                    HasSubstr("archive []"), HasSubstr("archive -x")));
  Ok("link s archive atlas --pair '[a,b]' Q3");
  EXPECT_THAT(Ok("get s atlas Q3"), HasSubstr("archive [a,b]"));
}

TEST_F(StoreTest, ControlCharactersAreSpeltOutForPeopleAndKeptInData) {
  Put("names.tsv", "id\tname\nl1\tNorth\x1b[2J\rLight\n");
  Ok("ingest s archive --names names.tsv");
  EXPECT_THAT(Ok("get s archive l1"), HasSubstr(R"((North\x1b[2J\x0dLight))"));
  EXPECT_THAT(Ok("get s archive l1 --json"), HasSubstr(R"("North\u001b[2J\rLight")"));
  EXPECT_THAT(Shell("hydrastore export s archive atlas").out, HasSubstr("\tNorth\x1b[2J Light\t"));
  EXPECT_THAT(Fails(3, "get s archive '\x1b[2J'"), Not(HasSubstr("\x1b")));
}

TEST_F(StoreTest, AJudgementOverrulesTheEngineUntilItIsForgotten) {
  EXPECT_EQ(Ok("link s archive atlas --pair k3 Q3 --different --json"),
            "{\"verdicts\":{\"different\":1},\"repeated\":0,\"replaced\":[]}\n");
  EXPECT_THAT(Ok("get s archive k3"), Not(HasSubstr("Q3")));
  Ok("link s atlas archive --pair Q3 k3 --forget");
  EXPECT_THAT(Ok("get s archive k3"), HasSubstr("Q3"));
}

TEST_F(StoreTest, QueriesSayWhenWorkIsQueued) {
  Put("more.tsv", "head\trelation\ttail\nk5\tkept\tl2\n");
  Put("gold.tsv", "source\ttarget\nk1\tQ1\n");
  Ok("ingest s archive more.tsv --no-align");
  EXPECT_THAT(Ok("status s --json"), Not(HasSubstr("\"queued\":0")));
  for (const std::string query :
       {"get s archive k1", "export s archive atlas", "eval s archive atlas gold.tsv"}) {
    const Outcome outcome = Shell("hydrastore " + query);
    EXPECT_EQ(outcome.status, 0) << query;
    EXPECT_THAT(outcome.err, HasSubstr("work is still queued")) << query;
  }
  EXPECT_THAT(Ok("align s --json"), ContainsRegex(R"(^\{"rounds":[1-9])"));
  EXPECT_THAT(Ok("status s"), EndsWith("nothing is queued\n"));
}

TEST_F(StoreTest, OnlyARebuildWorksWhenNothingIsQueued) {
  EXPECT_EQ(Ok("align s"), "nothing to align\n");
  EXPECT_THAT(Ok("align s --rebuild"), StartsWith("aligned in "));
  EXPECT_THAT(Ok("get s archive k1"), HasSubstr("atlas Q1 "));
}

TEST_F(StoreTest, ExportTakesTheGraphsInEitherOrder) {
  EXPECT_THAT(Ok("export s archive atlas"), HasSubstr("\nk2\tQ2\t1\t"));
  EXPECT_THAT(Ok("export s atlas archive"), HasSubstr("\nQ2\tk2\t1\t"));
  EXPECT_THAT(Fails(1, "export s archive nograph"), HasSubstr("nograph"));
}

TEST_F(StoreTest, EvalScoresAgainstGoldLinks) {
  // Of these four the engine has k1 and k2; its link of k3 is wrong by them, and k4 it misses.
  Put("gold.tsv", "source\ttarget\nk1\tQ1\nk2\tQ2\nk3\tQ98\nk4\tQ99\n");
  EXPECT_EQ(
      Ok("eval s archive atlas gold.tsv --json"),
      R"({"hits1":0.5,"hits10":0.5,"mrr":0.5,"precision":0.6667,"recall":0.5,"f1":0.5714,)"
      R"("gold_links":4,"unjudged_links":0,"gold_unmatched":0,)"
      R"("unmatched_linked":null,"ece":null,"scenarios":{)"
      R"("one-to-one":{"hits1":1.0,"gold_links":2},"one-to-none":{"hits1":0.0,"gold_links":2}}})"
      "\n");
  EXPECT_THAT(Ok("eval s archive atlas gold.tsv"),
              AllOf(StartsWith("Hits@1     0.5000\n"), HasSubstr("\nF1         0.5714\n")));
  Put("more.tsv", "head\trelation\ttail\tstart\nk1\tvisited\tl2\t1875\n");
  Ok("ingest s archive more.tsv");
  EXPECT_THAT(Ok("eval s archive atlas gold.tsv"),
              HasSubstr("multi-to-one    1.0000 over 1 link\n"));
  EXPECT_THAT(Shell("hydrastore eval s atlas archive gold.tsv").err,
              HasSubstr("not in the graph atlas count as misses: 4 of 4"));
}

}  // namespace
}  // namespace hydrastore::test
