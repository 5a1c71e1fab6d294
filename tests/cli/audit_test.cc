#include <string>

#include "tests/cli/cli_fixture.h"

namespace hydrastore::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class AuditTest : public CliTest {
 protected:
  // Two namesakes, of whom only a person can say which is Q9.
  AuditTest() {
    Put("archive.names.tsv",
        Contents("archive.names.tsv") + "k8\tEdrin Halvorsby\nk9\tEdrin Halvorsby\n");
    Put("atlas.names.tsv", Contents("atlas.names.tsv") + "Q9\tEdrin Halvorsby\n");
    Ok("ingest s atlas atlas.tsv --names atlas.names.tsv");
    Ok("ingest s archive archive.tsv --names archive.names.tsv");
  }
};

TEST_F(AuditTest, TheMinimumIsKeptInTheStore) {
  EXPECT_THAT(Ok("get s atlas Q9"), HasSubstr("no match"));
  Ok("align s --min-confidence 0.3 --graph archive");
  EXPECT_THAT(Ok("get s atlas Q9"), HasSubstr("accepted"));
  EXPECT_THAT(Ok("export s archive atlas"), HasSubstr("\tQ9\t"));
  EXPECT_THAT(Ok("changes s"), HasSubstr("\tQ9\t"));
  EXPECT_THAT(Ok("status s"), HasSubstr("facts\n  minimum confidence 0.3\n"));
  Ok("ingest s archive archive.tsv --min-confidence 0.6");
  EXPECT_THAT(Ok("changes s"), ContainsRegex("unlinked\tarchive\tk[89]\tatlas\tQ9"));
}

TEST_F(AuditTest, RefusesAMinimumThatIsNone) {
  for (const std::string value : {"0", "90", "nan", "high"}) {
    EXPECT_THAT(Fails(2, "align s --min-confidence " + value), HasSubstr("--min-confidence"));
  }
  EXPECT_THAT(Fails(2, "export s archive atlas --min-confidence 0.9"),
              HasSubstr("set it with align"));
}

TEST_F(AuditTest, ListsTheUnmatchedWithReasons) {
  Ok("link s archive atlas --pair k8 Q9");
  EXPECT_THAT(Ok("export s archive atlas --unmatched"),
              AllOf(StartsWith("source\treason\tcandidate\tconfidence\tlost_to\t"),
                    HasSubstr("\nk4\tno_candidate\t\t"), HasSubstr("\nk9\tlost\tQ9\t0.0000\tk8\t"),
                    Not(HasSubstr("k1"))));
  Fails(2, "export s archive atlas --unmatched --format nt");
}

TEST_F(AuditTest, LinkReadsBackTheVerdictsOfAReview) {
  Ok("review s archive atlas -o doubts.csv");
  EXPECT_THAT(Contents("doubts.csv"),
              AllOf(StartsWith("verdict,"), ContainsRegex(",k8,Q9,0.[0-9]+,doubtful,.*names")));
  EXPECT_EQ(Ok("link s archive atlas doubts.csv"), "no row has a verdict\n");
  Shell("sed -i '/,k8,/s/^/N/' doubts.csv");
  EXPECT_EQ(Ok("link s archive atlas doubts.csv"), "judged 1 pair different\n");
  EXPECT_THAT(Ok("get s atlas Q9"), ContainsRegex("accepted .* k9"));

  Shell("sed -i '/,k9,/s/^/perhaps/' doubts.csv");
  EXPECT_THAT(Fails(1, "link s archive atlas doubts.csv"), HasSubstr("the verdict is \"perhaps\""));
}

TEST_F(AuditTest, RefusesAReviewOfOtherEntities) {
  const std::string header = "verdict,source_name,source,target,reason\n";
  Put("unknown.csv", header + "y,,k1,Q1,sample\ny,,33,Q2,sample\n");
  EXPECT_THAT(Fails(1, "link s archive atlas unknown.csv"),
              AllOf(HasSubstr("swapped"), HasSubstr("0033 to 33")));
  Put("other.csv", header + "y,Maeve Orr,k1,Q1,doubtful\n");
  EXPECT_THAT(Fails(1, "link s archive atlas other.csv"),
              AllOf(HasSubstr("swapped"), HasSubstr("Ingrid Solvang")));
  EXPECT_EQ(Ok("export s archive atlas --judgements --json"), "");
  Put("respelt.csv", header + "y,'INGRID  SOLVANG,k1,Q1,doubtful\ny,#NAME?,k2,Q2,doubtful\n");
  Ok("link s archive atlas respelt.csv");
}

TEST_F(AuditTest, AReviewDoesNotReplaceVerdicts) {
  Ok("review s archive atlas -o doubts.csv");
  Ok("review s archive atlas -o doubts.csv");
  Shell("sed -i '2s/^/n/' doubts.csv");
  EXPECT_THAT(Fails(1, "review s archive atlas -o doubts.csv"), HasSubstr("may hold verdicts"));
  EXPECT_THAT(Contents("doubts.csv"), HasSubstr("\nn,"));
}

TEST_F(AuditTest, AReviewListsWhatTheMinimumHoldsBack) {
  Put("ours.tsv", "head\trelation\ttail\tstart\tend\nk7\tkept\tl2\t1935\t1950\n");
  Put("theirs.tsv",
      "head\trelation\ttail\tstart\tend\nQ7\tkeeper_of\tQ12\t1935-05-06\t1950-07-08\n");
  Ok("ingest s archive ours.tsv");
  Ok("ingest s atlas theirs.tsv");
  EXPECT_THAT(Ok("review s archive atlas"), Not(HasSubstr(",k7,Q7,")));
  Ok("align s --min-confidence 1");
  EXPECT_THAT(Ok("review s archive atlas"), HasSubstr(",k7,Q7,"));
}

TEST_F(AuditTest, AReviewFollowsTheOrderOfTheGraphs) {
  EXPECT_THAT(Ok("review s atlas archive --json"), HasSubstr(R"("source":"Q9","target":"k8")"));
}

TEST_F(AuditTest, AsksOnATerminal) {
  const Outcome talk = Shell(
      R"(printf 'what\nskip\ny\nq\n' | script -qec 'hydrastore review s archive atlas --author registry' /dev/null)");
  EXPECT_EQ(talk.status, 0);
  EXPECT_THAT(talk.out, AllOf(HasSubstr("Evidence"), HasSubstr("Are they the same?"),
                              HasSubstr("judged 1 pair")));
  EXPECT_THAT(Ok("export s archive atlas --judgements"),
              ContainsRegex("\nk[89]\tQ9\tsame\treview\tregistry\t"));
}

TEST_F(AuditTest, ASampleGivesStatusAPrecision) {
  Ok("review s archive atlas --sample 4 -o sample.csv");
  Shell("sed -i '2s/^/n/; 3,$s/^/y/' sample.csv");
  Ok("link s archive atlas sample.csv");
  EXPECT_THAT(Ok("status s"),
              HasSubstr("precision about 0.75 (0.30 to 0.95 at 95%), from 4 sampled links"));
  EXPECT_THAT(Ok("status s --json"),
              HasSubstr(R"("precision":{"estimate":0.75,"low":0.3006,"high":0.9544,"sampled":4})"));
}

TEST_F(AuditTest, JudgementsMoveToAnotherStore) {
  Ok("link s archive atlas --pair k8 Q9 --author registry");
  Ok("link s archive atlas --pair k9 Q1 --different --author harbour");
  Ok("link s archive atlas --no-counterpart k4 --author harbour");
  Ok("link s atlas archive --no-counterpart Q12 --author harbour");
  Ok("export s archive atlas --judgements -o said.csv");
  Ok("ingest t atlas atlas.tsv --names atlas.names.tsv");
  Ok("ingest t archive archive.tsv --names archive.names.tsv");
  Ok("link t archive atlas said.csv");
  EXPECT_EQ(Ok("export t archive atlas --judgements | cut -f 1-5"),
            "source\ttarget\tverdict\treason\tauthor\n"
            "\tQ12\tno_counterpart\tgiven\tharbour\n"
            "k4\t\tno_counterpart\tgiven\tharbour\n"
            "k8\tQ9\tsame\tgiven\tregistry\n"
            "k9\tQ1\tdifferent\tgiven\tharbour\n");
}

TEST_F(AuditTest, MereCandidatesAreNotReadBackAsLinks) {
  Ok("export s archive atlas --top 5 -o ranked.tsv");
  EXPECT_EQ(Ok("link s archive atlas ranked.tsv"), "judged 5 pairs the same\n");
}

TEST_F(AuditTest, EvalTakesKnownNonMatches) {
  Put("gold.tsv", "source\ttarget\tverdict\nk1\tQ1\ty\nk2\tQ2\tn\n");
  Put("alone.tsv", "source\nk3\nk4\n");
  EXPECT_THAT(
      Ok("eval s archive atlas gold.tsv --unmatched alone.tsv --json"),
      AllOf(HasSubstr(R"("precision":0.3333,"recall":1.0)"),
            HasSubstr(R"("unjudged_links":2,"gold_unmatched":2,"unmatched_linked":0.5,"ece":0.)")));
}

TEST_F(CliTest, AResultWithoutLinksSaysWhyAndWhatWouldHelp) {
  Put("bare.tsv", "head\trelation\ttail\nm1\tnear\tm2\n");
  Outcome outcome = Shell("hydrastore match bare.tsv atlas.tsv");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err,
              AllOf(HasSubstr("no two entities have"),
                    HasSubstr("names in both graphs; dates in source; a few known links")));
  Put("one.tsv", "head\trelation\ttail\tstart\tend\nm1\tkept\tm2\t1871\t1880\n");
  outcome = Shell("hydrastore match one.tsv atlas.tsv --min-confidence 1");
  EXPECT_THAT(
      outcome.err,
      ContainsRegex("the likeliest pair, m[12] and Q1+, is at 0.[0-9]+, and the minimum is 1\n"));
}

TEST_F(CliTest, SuggestsSameIdsUnlessTheEvidenceIsAgainstThem) {
  EXPECT_THAT(Shell("hydrastore match atlas.tsv atlas.tsv").err, HasSubstr("--same-ids"));
  EXPECT_THAT(Ok("match atlas.tsv atlas.tsv --same-ids"), HasSubstr("Q3\tQ3\t1\t1.0000\ttrue"));
  Ok("ingest s first atlas.tsv");
  EXPECT_THAT(Shell("hydrastore ingest s second atlas.tsv").err, HasSubstr("--same-ids"));
  Shell("sed 's/^Q1/Q0/; s/^Q3/Q1/; s/^Q0/Q3/' atlas.tsv > swapped.tsv");
  Ok("match swapped.tsv atlas.tsv");
}

}  // namespace
}  // namespace hydrastore::test
