#include <gmock/gmock.h>

#include "tests/support/keepers.h"

namespace hydrastore::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Retracting : public testing::Test {
 protected:
  Retracting() { LoadKeepers(database); }
  void TearDown() override { EXPECT_THAT(OrThrow(database->Verify()), IsEmpty()); }

  WriteReport Retract(const std::string& graph, const Rows& rows) {
    return OrThrow(database->Apply(graph, MakeWrite({}, {}, rows), kNow));
  }
  WriteReport Remove(const std::string& graph, const std::string& id) {
    Write write;
    OrThrow(write.RemoveEntity(id));
    return OrThrow(database->Apply(graph, std::move(write), kNow));
  }
  Result<WriteReport> Replace(const Rows& rows, const Names& names = {},
                              WriteOptions options = kNow) {
    options.replace.facts = true;
    return database->Apply("source", MakeWrite(rows, names), options);
  }

  TestDatabase database;
};

TEST_F(Retracting, AnEntityAndItsLinkGoWithItsLastFactAndComeBack) {
  const WriteReport report = Retract("target", {Keepers("t")[0]});
  EXPECT_EQ(report.facts_removed + report.entities_removed, 2U);
  EXPECT_EQ(database->Get("target", "t1").error().code, ErrorCode::kNoSuchEntity);
  for (const auto& [source, target, confidence, accepted] : database.Ranked())
    EXPECT_NE(target, "t1");
  database.Add("target", Keepers("t"));
  EXPECT_EQ(database.Accepted(), kKeeperLinks);
}

TEST_F(Retracting, WhatIsNotThereIsCountedAndMakesNothing) {
  EXPECT_EQ(Retract("source", {{"s1", "sKept", "s0"}, {"s7", "sKept", "s0"}, {"s1", "other", "s0"}})
                .not_found,
            3U);
  EXPECT_EQ(Remove("source", "s7").not_found, 1U);
  EXPECT_EQ(database->Apply("sauce", MakeWrite({}, {}, Keepers("s"))).error().code,
            ErrorCode::kNoSuchGraph);
  EXPECT_EQ(OrThrow(database->GetStatus()).graphs.back().entities, 4U);
}

TEST_F(Retracting, JudgementsOutliveFactsButNotTheirEntitysRemoval) {
  database.Judge({{"s1", "t2"}});
  Retract("source", {Keepers("s")[0]});
  EXPECT_EQ(database.Accepted().at("s1"), "t2");
  EXPECT_EQ(Remove("source", "s1").judgements_removed, 1U);
  EXPECT_FALSE(database->Get("source", "s1").ok());
  EXPECT_EQ(database.Accepted().at("s2"), "t2");
}

TEST_F(Retracting, AnEqualIriIsNoLinkOnceEitherSideIsGone) {
  const std::string iri = "https://example.org/Q1";
  for (const char* graph : {"source", "target"}) database.Add(graph, {}, {{iri, graph}});
  ASSERT_TRUE(database.Accepted().contains(iri));
  Remove("target", iri);
  EXPECT_FALSE(database.Accepted().contains(iri));
}

TEST_F(Retracting, ACandidateWithoutAChanceIsWeighedAgainBeforeItWins) {
  // s1 prefers t1 by so much that it does not even claim t4, and so does not hear of its removal.
  database.Add("target", {{"t4", "tKept", "t0", "1871", "1880"}}, {{"t1", "Ingrid Solvang"}});
  database.Add("source", {}, {{"s1", "Ingrid Solvang"}});
  ASSERT_EQ(OrThrow(database->Get("source", "s1", 2)).matches.at(1).id, "t4");
  Remove("target", "t4");
  database.Judge({{"s9", "t1"}});
  EXPECT_FALSE(database.Accepted().contains("s1"));
}

TEST_F(Retracting, AnInferredDateGoesWithTheLinkOrTheFactThatLentIt) {
  database.Add("source", {{"s1", "sKept", "s5"}});
  const Row lender{"t1", "tKept", "t5", "1860", "1862"};
  database.Add("target", {lender});
  database.Judge({{"s1", "t1"}, {"s5", "t5"}});
  const auto inferred = [&] {
    return OrThrow(database->Inspect("source", "s1")).at(0).inferred.size();
  };
  EXPECT_EQ(inferred(), 1U);
  database.Judge({{"s5", "t5"}}, Verdict::kDifferent);
  EXPECT_EQ(inferred(), 0U);
  database.Judge({{"s5", "t5"}});
  EXPECT_EQ(inferred(), 1U);
  Retract("target", {lender});
  EXPECT_EQ(inferred(), 0U);
}

TEST_F(Retracting, AHubLosesWholePagesAndThenEverything) {
  Rows rows;
  for (int at = 0; at < 3000; ++at) rows.push_back({'n' + std::to_string(at), "saw", "s0", "1900"});
  database.Add("source", rows);
  rows.resize(2900);
  EXPECT_EQ(Retract("source", rows).entities_removed, 2900U);
  EXPECT_THAT(OrThrow(database->Verify()), IsEmpty());
  EXPECT_EQ(Remove("source", "s0").facts_removed, 103U);
  EXPECT_THAT(database.Ranked(), IsEmpty());
}

TEST_F(Retracting, AReplacementAppliesOnlyTheDifference) {
  database.Add("source", {}, {{"s1", "Ingrid Solvang"}});
  EXPECT_EQ(OrThrow(Replace(Keepers("s"), {}, kLater)).facts_repeated, 3U);
  EXPECT_EQ(OrThrow(database->GetStatus()).queued, 0U);

  Rows dump = Keepers("s");
  dump[2].head = "s4";
  for (const bool dry_run : {true, false}) {
    EXPECT_TRUE(database->Get("source", "s3").ok());
    const WriteReport report = OrThrow(Replace(dump, {}, {.dry_run = dry_run}));
    EXPECT_THAT((std::array{report.facts_added, report.facts_removed, report.entities_removed,
                            report.names_removed}),
                ElementsAre(1, 1, 1, 0));
  }
  EXPECT_EQ(database.Accepted().at("s4"), "t3");
  EXPECT_FALSE(database->Get("source", "s3").ok());
}

TEST_F(Retracting, AReplacementThatRemovesMostNeedsForce) {
  database.Add("source", {},
               {{"s1", "Ingrid Solvang"}, {"s2", "Tobias Wrenfield"}, {"s3", "Maeve Orr"}});
  const Rows one = {Keepers("s")[0]};
  EXPECT_EQ(Replace(one).error().code, ErrorCode::kNeedsForce);
  EXPECT_EQ(Replace({}).error().code, ErrorCode::kNeedsForce);
  EXPECT_EQ(Replace(Keepers("s"), {{"s1", "Ingrid Solvang"}}).error().code, ErrorCode::kNeedsForce);
  EXPECT_TRUE(OrThrow(Replace(one, {}, {.dry_run = true})).needs_force);
  EXPECT_EQ(database.Accepted(), kKeeperLinks);
  EXPECT_EQ(OrThrow(Replace(one, {}, {.force = true})).facts_removed, 2U);
}

TEST_F(Retracting, ARemovedGraphLeavesTheOthersAndCanComeBack) {
  database.Add("third", Keepers("u"));
  EXPECT_EQ(database.Accepted("source", "third").at("s1"), "u1");
  EXPECT_EQ(OrThrow(database->RemoveGraph("source")).facts_removed, 3U);
  EXPECT_EQ(database->Get("source", "s1").error().code, ErrorCode::kNoSuchGraph);
  EXPECT_THAT(Replay(*database), IsEmpty());
  EXPECT_EQ(OrThrow(database->Get("target", "t1")).matches.size(), 1U);

  database.Add("target", {{"t4", "tKept", "t0", "1911-02-09", "1930-05-05"}});
  Rows rows = Keepers("s");
  rows.push_back({"s4", "sKept", "s0", "1911-02-09", "1930-05-05"});
  database.Add("source", rows);
  EXPECT_EQ(database.Accepted().size(), 5U);

  OrThrow(database->RemoveGraph("target"));
  EXPECT_THAT(database.Accepted(), IsEmpty());
  EXPECT_EQ(OrThrow(database->GetStatus()).graphs.at(0).name, "target");
}

}  // namespace
}  // namespace hydrastore::test
