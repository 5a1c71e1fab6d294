#include <gtest/gtest.h>

#include "tests/support/keepers.h"

namespace hydrastore::test {
namespace {

class Judging : public testing::Test {
 protected:
  Judging() { LoadKeepers(database); }
  TestDatabase database;
};

TEST_F(Judging, SameOverrulesTheEngineAndSurvivesARebuild) {
  database.Judge({{"s1", "t2"}});
  for (int pass = 0; pass < 2; ++pass) {
    const Links links = database.Accepted();
    EXPECT_EQ(links.at("s1"), "t2");
    EXPECT_EQ(database.Accepted("target", "source").at("t2"), "s1");
    const Match match = OrThrow(database->Get("source", "s1")).matches.at(0);
    EXPECT_TRUE(match.judged);
    EXPECT_EQ(match.confidence, 1);
    database.Reopen();
    OrThrow(database->Rebuild());
  }
}

TEST_F(Judging, DifferentRemovesALinkFromBothSides) {
  database.Judge({{"s1", "t1"}}, Verdict::kDifferent);
  EXPECT_FALSE(database.Accepted().contains("s1"));
  EXPECT_FALSE(database.Accepted("target", "source").contains("t1"));
}

TEST_F(Judging, ForgettingGivesThePairBackToTheEngine) {
  database.Judge({{"s1", "t2"}});
  database.Judge({{"s3", "t3"}}, Verdict::kDifferent);
  database.Judge({{"s1", "t2"}, {"s3", "t3"}, {"nobody", "t3"}}, Verdict::kForget);
  EXPECT_EQ(database.Accepted(), kKeeperLinks);
  EXPECT_FALSE(database->Get("source", "nobody").ok());
}

TEST_F(Judging, AnIdThatOnlyASlipMadeIsNoEvidenceUntilItHasFacts) {
  const std::string iri = "https://example.org/Ilse_Thorne";
  database.Add("target", {{iri, "born", "t9"}});
  database.Add("source", {}, {{"s7", "Ilse Thorne"}});
  database.Judge({{iri, "s7"}});
  database.Judge({{iri, "s7"}}, Verdict::kForget);
  EXPECT_EQ(database.Accepted().at("s7"), iri);
  database.Add("source", {{iri, "born", "s9"}});
  EXPECT_EQ(database.Accepted().at(iri), iri);
}

TEST_F(Judging, TheLaterOfTwoStands) {
  const Judgement both[] = {{"s1", "t1", Verdict::kDifferent}, {"s1", "t1", Verdict::kSame}};
  OrThrow(database->Judge("source", "target", both));
  EXPECT_TRUE(OrThrow(database->Get("source", "s1")).matches.at(0).judged);
}

TEST_F(Judging, MayBeManyToOneAndNameNewEntitiesInEitherOrder) {
  const Judgement reversed[] = {{"t1", "s8"}, {"t1", "s9"}};
  OrThrow(database->Judge("target", "source", reversed));
  EXPECT_EQ(database.Accepted().at("s8"), "t1");
  EXPECT_EQ(database.Accepted().at("s9"), "t1");
  EXPECT_EQ(OrThrow(database->Get("target", "t1")).matches.size(), 2U);
}

TEST_F(Judging, ABadJudgementStoresNoneOfThem) {
  const Judgement one_bad[] = {{"s1", "t2"}, {"s2", ""}};
  EXPECT_EQ(database->Judge("source", "target", one_bad).error().code, ErrorCode::kInvalidArgument);
  EXPECT_EQ(database->Judge("source", "source", {}).error().code, ErrorCode::kInvalidArgument);
  EXPECT_EQ(database->Judge("source", "other", {}).error().code, ErrorCode::kNoSuchGraph);
  OrThrow(database->Rebuild());
  EXPECT_EQ(database.Accepted(), kKeeperLinks);
}

}  // namespace
}  // namespace hydrastore::test
