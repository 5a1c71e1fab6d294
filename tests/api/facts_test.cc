#include <gmock/gmock.h>

#include <random>
#include <string>
#include <vector>

#include "tests/support/test_database.h"

namespace hydrastore::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;
using Lines = std::vector<std::string>;

Interval During(const std::string& start, const std::string& end) {
  return {OrThrow(TimePoint::Parse(start)), OrThrow(TimePoint::Parse(end))};
}

std::string Spell(const StoredFact& fact) {
  return fact.head.id + ' ' + fact.relation + ' ' + fact.tail.id + ' ' + fact.when.start.Iso() +
         '/' + fact.when.end.Iso();
}

Lines Facts(TestDatabase& database, const FactQuery& query) {
  Lines lines;
  OrThrow(database->Facts("target", query, [&](auto& fact) { lines.push_back(Spell(fact)); }));
  return lines;
}

TEST(Facts, ListsAGraphOrAnEntityAsGiven) {
  TestDatabase database;
  database.Add("target", {{"b", "r", "a", "1990-01-01"},
                          {"a", "r", "a"},
                          {"c", "size", "7", "", "", TailKind::kLiteral}});
  EXPECT_THAT(Facts(database, {}), ElementsAre("a r a /", "b r a 1990-01-01/", "c size 7 /"));
  EXPECT_THAT(Facts(database, {"a"}), ElementsAre("a r a /", "b r a 1990-01-01/"));
  EXPECT_EQ(database->Facts("target", {"7"}, [](auto&) {}).error().code, ErrorCode::kNoSuchEntity);
}

TEST(Facts, DuringMindsPrecisionAndOpenEnds) {
  TestDatabase database;
  database.Add("target", {{"a", "r", "x", "1950", "1960"},
                          {"b", "r", "x", "1955-06-02", "1955-06-02"},
                          {"c", "r", "x", "1958"},
                          {"d", "r", "x", "", "-0044"},
                          {"e", "r", "x"},
                          {"f", "r", "x", "1975", "1970"}});
  const auto heads = [&](const char* start, const char* end) {
    std::string found;
    for (const std::string& line : Facts(database, {.during = During(start, end)}))
      found += line[0];
    return found;
  };
  EXPECT_EQ(heads("1955", "1955"), "ab");
  EXPECT_EQ(heads("1955-07", "1955-07"), "a");
  EXPECT_EQ(heads("1960-12-31", "1960-12-31"), "ac");
  EXPECT_EQ(heads("1972", ""), "cf");
  EXPECT_EQ(heads("-0100", "1949"), "d");
}

TEST(Facts, TheIndicesFindWhatALookAtEachFactDoes) {
  std::mt19937 random(1);
  const auto year = [&] { return static_cast<int>(random() % 40) - 20; };
  Rows rows;
  for (int row = 0; row < 1500; ++row) {
    const auto date = [&] { return random() % 8 == 0 ? "" : std::to_string(year()); };
    rows.push_back({std::to_string(row), "r", std::to_string(row / 2), date(), date()});
  }
  TestDatabase database;
  database.Add("target", rows);
  const auto retracted = std::span(rows).first(100);
  OrThrow(database->Apply("target", MakeWrite({}, {}, retracted), kNow));
  for (int trial = 0; trial < 20; ++trial) {
    const int asked = year();
    const auto holds = [&](const Row& row) {
      const int start = row.start.empty() ? -99 : std::stoi(row.start);
      const int end = row.end.empty() ? 99 : std::stoi(row.end);
      return end - start < 198 && std::min(start, end) <= asked && asked <= std::max(start, end);
    };
    const Interval during = During(std::to_string(asked), std::to_string(asked));
    EXPECT_EQ(Facts(database, {.during = during}).size(),
              std::count_if(rows.begin() + 100, rows.end(), holds));
  }
}

// In the source, "led" is the reference's "ledBy" the other way round.
class FusedFacts : public testing::Test {
 protected:
  void Load(Rows target, Rows source) {
    Links links;
    for (const std::string n : {"1", "2", "3", "4", "5", "6"}) {
      target.push_back({'U' + n, "ledBy", 'V' + n, "200" + n, "200" + n});
      source.push_back({'v' + n, "led", 'u' + n, "200" + n, "200" + n});
      links.insert({{'u' + n, 'U' + n}, {'v' + n, 'V' + n}});
    }
    database_.Add("target", target, {}, kLater);
    database_.Add("source", source, {}, kLater);
    links.insert({{"a", "A"}, {"b", "B"}, {"c", "C"}});
    database_.Judge(links);
  }

  Lines Fused(const std::string& graph, const FactQuery& query) {
    Lines lines;
    OrThrow(database_->FusedFacts(graph, query, [&](const FusedFact& fused) {
      std::string& line = lines.emplace_back(Spell(fused.fact));
      for (const StoredFact& origin : fused.origins) line.append(" ").append(origin.head.graph);
      if (fused.conflict != Conflict::kNone)
        line += fused.conflict == Conflict::kDates ? " !dates" : " !tail";
    }));
    return lines;
  }

  TestDatabase database_;
};

TEST_F(FusedFacts, KeepTheFinestOfEachDateFromEitherSide) {
  Load({{"A", "r", "B", "1950-03-11", "1960"}, {"C", "s", "A", "1970-01-01"}},
       {{"a", "r", "b", "1950", "1960-05"},
        {"c", "s", "a", "1970-06-02", "1971"},
        {"a", "t", "new"}});
  const Lines fused = Fused("source", {"a"});
  EXPECT_THAT(fused, ElementsAre("A r B 1950-03-11/1960-05 target source", "A t new / source",
                                 "C s A 1970-06-02/1971 target source"));
  EXPECT_EQ(Fused("target", {"A"}), fused);
  EXPECT_THAT(Fused("target", {"A", During("1960-06", "1969")}), IsEmpty());
}

TEST_F(FusedFacts, MergeRelationsThatCorrespondAndNoOthers) {
  Load({{"U1", "soldBy", "V1"}}, {{"v1", "led", "u2"}});
  EXPECT_THAT(Fused("source", {"v1"}), ElementsAre("U1 ledBy V1 2001/2001 target source",
                                                   "U1 soldBy V1 / target", "V1 led U2 / source"));
}

TEST_F(FusedFacts, ShowDisagreements) {
  Load({{"A", "r", "B", "1950", "1960"},
        {"A", "born", "1920", "", "", TailKind::kLiteral},
        {"A", "in", "B", "1930", "1940"}},
       {{"a", "r", "b", "1951", "1960"},
        {"a", "born", "1921", "", "", TailKind::kLiteral},
        {"a", "in", "c", "1940", "1950"}});
  EXPECT_THAT(Fused("target", {"A"}),
              ElementsAre("A born 1920 / target !tail", "A born 1921 / source !tail",
                          "A in B 1930/1940 target", "A in C 1940/1950 source",
                          "A r B 1950/1960 target !dates", "A r B 1951/1960 source !dates"));
}

TEST_F(FusedFacts, KeepTheEventsOfOneGraphApartAndGuessNoDate) {
  Load({{"A", "r", "B", "1950", "1950"},
        {"A", "r", "B", "1970", "1970"},
        {"A", "s", "C", "1980"},
        {"A", "s", "C", "1990"}},
       {{"a", "r", "b", "1970", "1970"}, {"a", "r", "b"}, {"a", "s", "c", "", "1995"}});
  EXPECT_THAT(
      Fused("target", {"A"}),
      UnorderedElementsAre("A r B 1950/1950 target source", "A r B 1970/1970 target source",
                           "A s C 1980/ target", "A s C 1990/ target", "A s C /1995 source"));
}

TEST_F(FusedFacts, GuessNoDateWhicheverGraphHasTheTwoFacts) {
  Load({{"A", "r", "B", "2005", "2010"}, {"A", "s", "C", "2005-03"}, {"A", "s", "C", "2005-11"}},
       {{"a", "s", "c", "2005", "2010"}, {"a", "r", "b", "2005-03"}, {"a", "r", "b", "2005-11"}});
  EXPECT_THAT(Fused("target", {"A"}), testing::SizeIs(6));
}

TEST_F(FusedFacts, DatesThatContradictCountAgainstACorrespondence) {
  Load(
      {{"A", "bornIn", "U1", "1900"}, {"B", "bornIn", "U2", "1901"}, {"C", "bornIn", "U3", "1902"}},
      {{"a", "diedIn", "u1"}, {"b", "diedIn", "u2", "1970"}, {"c", "diedIn", "u4", "1980"}});
  EXPECT_THAT(Fused("target", {"A"}),
              ElementsAre("A bornIn U1 1900/ target", "A diedIn U1 / source"));
}

TEST_F(FusedFacts, UndatedRelationsThatMostlyDifferDoNotCorrespond) {
  Load({{"A", "bornIn", "U1"}, {"B", "bornIn", "U2"}, {"C", "bornIn", "U3"}},
       {{"a", "diedIn", "u1"}, {"b", "diedIn", "u5"}, {"c", "diedIn", "u4"}});
  EXPECT_THAT(Fused("target", {"A"}), ElementsAre("A bornIn U1 / target", "A diedIn U1 / source"));
}

TEST_F(FusedFacts, KeepTheFinerOfTwoLiteralDates) {
  const auto born = [](const char* head, const char* date) {
    return Row{head, "born", date, "", "", TailKind::kLiteral};
  };
  Load({born("A", "1952"), born("B", "1960-04")},
       {born("a", "1952-03-11"), born("b", "1960-05-02")});
  EXPECT_THAT(Fused("target", {"A"}), ElementsAre("A born 1952-03-11 / target source"));
  EXPECT_THAT(Fused("target", {"B"}),
              ElementsAre("B born 1960-04 / target !tail", "B born 1960-05-02 / source !tail"));
}

TEST_F(FusedFacts, OfTheReferenceAreAllAndOfAnotherGraphThoseOfItsEntities) {
  Load({{"X", "p", "Y", "1800"}, {"A", "q", "X"}}, {{"y", "w", "z", "1500", "1500"}});
  const auto only_target = testing::Contains("X p Y 1800/ target");
  EXPECT_THAT(Fused("target", {}), testing::AllOf(testing::SizeIs(9), only_target));
  EXPECT_THAT(Fused("source", {}), testing::AllOf(testing::SizeIs(8), testing::Not(only_target)));
  EXPECT_THAT(Fused("target", {.during = During("1500", "1600")}),
              ElementsAre("y w z 1500/1500 source"));
}

}  // namespace
}  // namespace hydrastore::test
