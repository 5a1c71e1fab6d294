#include <gmock/gmock.h>

#include "tests/support/generated_pair.h"
#include "tests/support/keepers.h"

// What the engine answers on small jobs that a person can check.
namespace hydrastore::test {
namespace {

using testing::Contains;
using testing::IsEmpty;
using testing::Key;
using testing::Not;
using testing::Pair;

Row Literal(const std::string& head, const std::string& relation, const std::string& value) {
  return {head, relation, value, "", "", TailKind::kLiteral};
}

TEST(Alignment, DatesAloneAreEnoughAndAnswerFromEitherSide) {
  TestDatabase database;
  LoadKeepers(database);
  database.Reopen({.access = Access::kRead});
  EXPECT_EQ(database.Accepted(), kKeeperLinks);
  const Match there = OrThrow(database->Get("source", "s2")).matches.at(0);
  const Match back = OrThrow(database->Get("target", "t2")).matches.at(0);
  EXPECT_EQ(std::tuple(there.graph, there.id, there.judged), std::tuple("target", "t2", false));
  EXPECT_EQ(std::tuple(back.graph, back.id, back.confidence),
            std::tuple("source", "s2", there.confidence));
}

TEST(Alignment, YearsMatchDays) {
  Rows in_years = Keepers("s");
  for (Row& row : in_years) {
    row.start.resize(4);
    row.end.resize(4);
  }
  TestDatabase database;
  database.Add("target", Keepers("t"));
  database.Add("source", in_years);
  EXPECT_EQ(database.Accepted(), kKeeperLinks);
}

TEST(Alignment, DatesTellNamesakesApart) {
  TestDatabase database;
  database.Add("target", Keepers("t"), {{"t1", "Ilse Thorne"}, {"t3", "Ilse Thorne"}});
  database.Add("source", Keepers("s"), {{"s1", "Ilse Thorne"}, {"s3", "Ilse Thorne"}});
  EXPECT_EQ(database.Accepted(), kKeeperLinks);
}

TEST(Alignment, EqualCodesAreNoEvidence) {
  TestDatabase database;
  const Rows rows = {{"Q1", "knows", "Q2"}, {"Q2", "knows", "person_3"}};
  database.Add("target", rows);
  database.Add("source", rows);
  EXPECT_THAT(database.Ranked(), IsEmpty());
}

TEST(Alignment, ATieIsNotAccepted) {
  TestDatabase database;
  database.Add("target", {}, {{"t1", "Ilse Thorne"}, {"t2", "Bram Okafor"}, {"t3", "Bram Okafor"}});
  database.Add("source", {}, {{"s1", "Ilse Thorne"}, {"s2", "Ilse Thorne"}, {"s3", "Bram Okafor"}});
  EXPECT_THAT(database.Accepted(), IsEmpty());
  EXPECT_NEAR(OrThrow(database->Get("source", "s1", 1)).matches.at(0).confidence, 0.5, 0.01);
}

TEST(Alignment, NamesakesWhoArriveOneByOneStayUndecided) {
  TestDatabase database;
  GeneratedPair(600, 1).LoadInto(database);
  for (const char* id : {"s_1", "t_1", "s_2", "t_2", "s_3", "t_3"}) {
    database.Add(id[0] == 's' ? "source" : "target", {}, {{id, "Ilse Thorne"}});
    EXPECT_EQ(database.Accepted().contains("s_1"), id == std::string("t_1")) << id;
    EXPECT_THAT(database.Accepted(), Not(Contains(Key(testing::AnyOf("s_2", "s_3"))))) << id;
  }
}

TEST(Alignment, ANameThatAllHaveIsNoEvidence) {
  TestDatabase database;
  unsigned seed = 0;
  for (const char* graph : {"target", "source"}) {
    Rows unrelated;
    Names names;
    for (const Row& row : GeneratedPair(200, ++seed).source) {
      unrelated.push_back({row.head, row.relation, row.tail});
      names.insert(names.end(), {{row.head, "Unknown"}, {row.tail, "Unknown"}});
    }
    database.Add(graph, unrelated, names);
  }
  EXPECT_THAT(database.Accepted(), IsEmpty());
}

TEST(Alignment, AnAliasOrALaterNameFindsTheLink) {
  TestDatabase database;
  database.Add("target", {}, {{"t1", "Skerry Light"}, {"t2", "Bram Okafor"}});
  database.Add("source", {}, {{"s1", "Old Wick Tower"}});
  EXPECT_THAT(database.Accepted(), IsEmpty());
  database.Add("target", {}, {{"t1", "old wick tower"}});
  EXPECT_EQ(database.Accepted(), (Links{{"s1", "t1"}}));
}

TEST(Alignment, AnEqualIriIsALinkWhicheverComesFirst) {
  const std::string early = "https://example.org/Q1";
  const std::string late = "https://example.org/Q2";
  TestDatabase database;
  database.Add("target", {{early, "knows", "t1"}});
  database.Add("source", {{early, "met", late}});
  EXPECT_THAT(database.Accepted(), Contains(Pair(early, early)));
  database.Add("target", {{late, "knows", "t2"}});
  EXPECT_THAT(database.Accepted(), Contains(Pair(late, late)));
  database.Add("target", {{"<urn:isbn:1>", "cites", "t3"}});
  database.Add("source", {{"urn:isbn:1", "cites", "s3"}});
  EXPECT_THAT(database.Accepted(), Contains(Pair("urn:isbn:1", "<urn:isbn:1>")));
  database.Judge({{late, late}}, Verdict::kDifferent);
  EXPECT_THAT(database.Accepted(), Not(Contains(Pair(late, late))));
}

TEST(Alignment, LiteralsAreEvidenceButNotAnswers) {
  TestDatabase database;
  database.Add("target", {Literal("t1", "title", "Harbour Nocturne"), Literal("t2", "title", "17"),
                          Literal("t3", "title", "The Winter Crossing")});
  database.Add("source",
               {Literal("s1", "called", "Harbour Nocturne"), Literal("s2", "called", "17"),
                Literal("s3", "called", "the winter crossing.")});
  EXPECT_EQ(database.Accepted(), (Links{{"s1", "t1"}, {"s2", "t2"}, {"s3", "t3"}}));
}

TEST(Alignment, ANewFactOnEitherSideChangesTheAnswer) {
  TestDatabase database;
  LoadKeepers(database);
  database.Add("source", {{"s4", "sKept", "s0", "1911-03-05", "1930-08-21"}});
  EXPECT_THAT(database.Accepted(), Not(Contains(Key("s4"))));
  database.Add("target", {{"t4", "tKept", "t0", "1911-03-05", "1930-08-21"}});
  EXPECT_THAT(database.Accepted(), Contains(Pair("s4", "t4")));
}

TEST(Alignment, LaterGraphsSeeEachOtherThroughTheReference) {
  TestDatabase database;
  LoadKeepers(database);
  database.Add("third", Keepers("u"));
  EXPECT_EQ(database.Accepted("third", "source"),
            (Links{{"u0", "s0"}, {"u1", "s1"}, {"u2", "s2"}, {"u3", "s3"}}));
  EXPECT_EQ(OrThrow(database->Get("target", "t1")).matches.size(), 2U);
}

TEST(Alignment, EmptyGraphsAlignToNothing) {
  TestDatabase database;
  database.Add("target", {});
  database.Add("source", Keepers("s"));
  EXPECT_THAT(database.Ranked(), IsEmpty());
  database.Add("target", Keepers("t"));
  EXPECT_EQ(database.Accepted(), kKeeperLinks);
}

}  // namespace
}  // namespace hydrastore::test
