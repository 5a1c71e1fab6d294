#include <gmock/gmock.h>

#include "tests/support/generated_pair.h"
#include "tests/support/keepers.h"

namespace hydrastore::test {
namespace {

class Explaining : public testing::Test {
 protected:
  Explanation Why(const std::string& id, const std::string& other = "",
                  const std::string& graph = "source") {
    return OrThrow(database->Explain(graph, id, other)).at(0);
  }
  TestDatabase database;
};

TEST_F(Explaining, TheTermsAddUpAndTheOutcomeIsThePublishedOne) {
  GeneratedPair(150, 1).LoadInto(database);
  const Ranking ranking = database.Ranked();
  ASSERT_GT(ranking.size(), 600U);
  for (std::size_t at = 0; at < ranking.size(); at += 7) {
    const auto& [source, target, confidence, accepted] = ranking[at];
    const Explanation why = Why(source, target);
    double sum = 0;
    for (const EvidenceTerm& term : why.terms) sum += term.log_odds;
    EXPECT_NEAR(sum, why.log_odds, 1e-3);
    EXPECT_EQ(why.confidence, confidence);
    EXPECT_EQ(why.outcome == Outcome::kAccepted, accepted);
    EXPECT_TRUE(why.log_odds_when_weighed);
  }
}

TEST_F(Explaining, ShowsTheFactsDatesAndNamesFromEitherSide) {
  database.Add("target", Keepers("t"), {{"t2", "Tobias Wrenfield"}});
  database.Add("source", Keepers("s"), {{"s2", "T. Wrenfield"}});
  database.Reopen({.access = Access::kRead});
  for (const Explanation& why : {Why("s2"), Why("t2", "", "target")}) {
    EXPECT_EQ(why.source.name + " = " + why.target.name, "T. Wrenfield = Tobias Wrenfield");
    ASSERT_EQ(why.shared.size(), 1U);
    EXPECT_EQ(why.shared[0].source.id + why.shared[0].target.id, "s0t0");
    const NamedFact& fact = why.shared[0].target_facts.at(0);
    EXPECT_EQ(fact.head.id + fact.relation + fact.tail.id + fact.when.end.Iso(),
              "t2tKeptt01902-06-15");
    EXPECT_EQ(why.source_timeline.at(0).start.Iso(), "1880-10-02");
    EXPECT_EQ(why.shared_dates.size(), 2U);
    EXPECT_GT(why.names.value().likeness, 0.5);
  }
}

TEST_F(Explaining, SaysWhyNotForAnyPair) {
  LoadKeepers(database);
  database.Add("source", {{"s8", "sank", "s9", "1400", "1401"}});
  const Explanation stranger = Why("s8", "t1");
  EXPECT_EQ(stranger.outcome, Outcome::kTooWeak);
  EXPECT_EQ(stranger.missing.at(0).fact.tail.id, "t0");
  EXPECT_LT(stranger.missing[0].weight, 0);

  database.Add("source", {{"s4", "sKept", "s0", "1871-04-12", "1880-09-30"}});
  EXPECT_EQ(Why("s4", "t1").outcome, Outcome::kUndecided);
  database.Judge({{"s1", "t1"}});
  EXPECT_EQ(Why("s1", "t1").outcome, Outcome::kJudgedSame);
  const Explanation loser = Why("s4", "t1");
  EXPECT_EQ(loser.outcome, Outcome::kTargetTaken);
  EXPECT_EQ(loser.rival_sources.at(0).entity.id, "s1");

  database.Judge({{"s2", "t2"}}, Verdict::kDifferent);
  EXPECT_EQ(Why("s2", "t2").outcome, Outcome::kJudgedDifferent);
  database.Judge({{"s3", "t9"}, {"s0", "t0"}});
  database.Judge({{"s2", "t3"}, {"s4", "t3"}}, Verdict::kDifferent);
  EXPECT_EQ(Why("s3", "t3").outcome, Outcome::kSourceTaken);
}

TEST_F(Explaining, TwoLaterGraphsAreExplainedByTheirLegs) {
  LoadKeepers(database);
  database.Add("third", Keepers("u"));
  const auto legs = OrThrow(database->Explain("source", "s1", "u1"));
  ASSERT_EQ(legs.size(), 2U);
  EXPECT_EQ(legs[0].source.id + legs[0].target.id + legs[1].source.id + legs[1].target.id,
            "s1t1u1t1");
  EXPECT_EQ(OrThrow(database->Explain("target", "t1")).size(), 2U);
  EXPECT_EQ(Why("t1", "u2", "target").source_graph, "third");
}

TEST_F(Explaining, WorksBeforeAnyAlignmentAndRefusesUnknownIds) {
  database.Add("target", Keepers("t"), {}, kLater);
  database.Add("source", Keepers("s"), {}, kLater);
  EXPECT_EQ(Why("s1").outcome, Outcome::kNoCandidate);
  EXPECT_EQ(Why("s1", "t1").shared_dates.size(), 2U);
  EXPECT_TRUE(OrThrow(database->Inspect("source", "s1")).at(0).vectors.empty());
  EXPECT_EQ(database->Explain("source", "s7").error().code, ErrorCode::kNoSuchEntity);
  EXPECT_EQ(database->Explain("source", "s1", "s2").error().code, ErrorCode::kNoSuchEntity);
}

TEST_F(Explaining, TheStoreShowsTheRelationsThatItLearnt) {
  GeneratedPair pair(300, 2);
  for (Row& row : pair.target) {
    if (row.relation == "p8") std::swap(row.head, row.tail);
  }
  pair.LoadInto(database);
  const StoreInspection seen = OrThrow(database->Inspect());
  std::vector<std::string> strongest;
  for (const auto& relation : std::span(seen.pairs.at(0).relations).first(5)) {
    strongest.push_back(relation.source + (relation.inverse ? " ^" : " ") + relation.target);
  }
  EXPECT_THAT(strongest,
              testing::UnorderedElementsAre("r0 p9", "r1 ^p8", "r2 p7", "r3 p6", "r4 p5"));
  for (const char* stage : {"vectors", "projections", "bank", "fusion"}) {
    const auto family = std::ranges::find(seen.families, stage, &FamilySize::name);
    ASSERT_NE(family, seen.families.end());
    EXPECT_GT(family->bytes, 0U);
  }
}

}  // namespace
}  // namespace hydrastore::test
