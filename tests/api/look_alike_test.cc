#include <gmock/gmock.h>

#include <string>

#include "tests/support/test_database.h"

// Pairs that share no neighbour, beside a few that are plainly the same.
namespace hydrastore::test {
namespace {

struct Thing {
  std::string name;
  std::string year{};
  std::string type{};
};

// Whether the two are linked.
bool Linked(const Thing& ours, const Thing& theirs) {
  TestDatabase database;
  for (const auto& [graph, id, thing] :
       {std::tuple("target", "t", theirs), {"source", "s", ours}}) {
    const auto entity = [id = id](int number) { return id + std::to_string(number); };
    Rows rows = {{entity(1), "led", entity(0), "1988-02-11", "1993-06-30"},
                 {entity(2), "led", entity(0), "1993-06-30", "2001-10-04"},
                 {entity(3), "led", entity(0), "2001-10-04", "2006-04-19"},
                 {entity(4), graph, entity(5), thing.year, thing.year}};
    if (!thing.type.empty()) {
      for (const int leader : {1, 2, 3}) rows.push_back({entity(leader), "rdf:type", "Person"});
      rows.push_back({entity(4), "rdf:type", thing.type});
    }
    database.Add(graph, rows,
                 {{entity(0), "Tidal Survey"},
                  {entity(1), "Marit Oskeland"},
                  {entity(2), "Tobiah Wrenfeld"},
                  {entity(3), "Selka Dunmarrow"},
                  {entity(4), thing.name}});
  }
  Links links = database.Accepted();
  EXPECT_EQ(links["s2"], "t2");
  return links["s4"] == "t4";
}

TEST(LookAlikes, TwoSpellingsOfOneNameAreLinked) {
  for (const auto& [ours, theirs] : {std::pair("Edrin Halvorsby", "Edrin Halvorsby"),
                                     {"Edrin Halvorsby", "Edrin Matthias Halvorsby"},
                                     {"Edrin Halvorsby", "Edrin M. Halvorsby"},
                                     {"Edrin Halvorsby", "E. Halvorsby"},
                                     {"Edrin Halvorsby", "Halvorsby, Edrin"},
                                     {"Edrin Halvorsby", "Edrin Halvorsby (surveyor)"},
                                     {"Guild of Western Salt Merchants", "GWSM"},
                                     {"Third Kestrelmoor Rifles", "3rd Kestrelmoor Rifles"}}) {
    EXPECT_TRUE(Linked({ours}, {theirs})) << theirs;
    EXPECT_TRUE(Linked({theirs, "2004"}, {ours})) << theirs;
  }
}

TEST(LookAlikes, RelatedThingsAreNot) {
  for (const auto& [ours, theirs] :
       {std::pair("Edrin Halvorsby", "Jorunn Halvorsby"),
        {"Edrin Halvorsby-Tennant", "Jorunn Halvorsby-Tennant"},
        {"Navy (Kestrelmoor)", "Kestrelmoor"},
        {"Bank of Kestrelmoor", "Kestrelmoor"},
        {"Bank of New Kestrelmoor", "New Kestrelmoor"},
        {"Kestrelmoor (novel)", "Kestrelmoor (frigate)"},
        {"Sigurd IV", "Sigurd VI"},
        {"Third Kestrelmoor Rifles", "4th Kestrelmoor Rifles"},
        {"Deputy Warden of Tides of Kestrelmoor", "Warden of Tides of Kestrelmoor"},
        {"Kestrelmoor Open 2004", "Kestrelmoor Open 2005"}}) {
    EXPECT_FALSE(Linked({ours}, {theirs})) << ours;
    EXPECT_FALSE(Linked({theirs, "2004"}, {ours, "2009"})) << ours;
  }
}

TEST(LookAlikes, DisjointDatesAreNoObjectionWithinALifetime) {
  EXPECT_TRUE(Linked({"Edrin Halvorsby", "2010"}, {"Edrin Halvorsby", "1965"}));
  EXPECT_FALSE(Linked({"Edrin Halvorsby", "2010"}, {"Edrin Halvorsby", "1890"}));
}

TEST(LookAlikes, AStatedTypeTellsAShipFromHerNamesake) {
  EXPECT_TRUE(Linked({"Edrin Halvorsby", "", "Person"}, {"Edrin Halvorsby", "", "Person"}));
  EXPECT_FALSE(Linked({"Edrin Halvorsby", "", "Person"}, {"Edrin Halvorsby", "", "Ship"}));
}

TEST(LookAlikes, TwoOfficesOfOneCabinetAreNot) {
  TestDatabase database;
  for (const auto& [graph, holder, office] :
       {std::tuple("target", "Egon_Brax", "Minister_of_Defence"),
        {"source", "Mira_Toll", "Minister_of_Health"}}) {
    database.Add(graph, {{"Marit_Oskeland", "led", "Tidal_Survey", "1988-02-11", "1993-06-30"},
                         {"Tobiah_Wrenfeld", "led", "Tidal_Survey", "1993-06-30", "1999-10-04"},
                         {holder, "led", office, "2001-05-04", "2005-06-07"}});
  }
  EXPECT_THAT(database.Accepted(), testing::UnorderedElementsAre(testing::Key("Marit_Oskeland"),
                                                                 testing::Key("Tobiah_Wrenfeld"),
                                                                 testing::Key("Tidal_Survey")));
}

TEST(LookAlikes, ErasDoNotCountWhereTheGraphsAreOfDifferentCenturies) {
  TestDatabase database;
  for (const auto& [graph, year] : {std::pair("target", "2020"), {"source", "1801"}}) {
    Rows rows;
    for (const char* town : {"Alderwick", "Brimsey", "Corvane", "Dunholt", "Eskmouth", "Farrowby",
                             "Glenmurray", "Hythe", "Ingleby", "Jarlsund", "Kelmscar", "Lowther"}) {
      rows.push_back({town, "counted in", graph + std::string(year), year, year});
    }
    database.Add(graph, rows);
  }
  EXPECT_GE(database.Accepted().size(), 12U);
}

TEST(LookAlikes, AKindThatIsMatchedOnlyThroughOthersIsNotHeldBack) {
  constexpr std::size_t kChains = 300;
  TestDatabase database;
  for (const std::string graph : {"target", "source"}) {
    Rows rows;
    Names names;
    for (std::size_t chain = 0; chain < kChains; ++chain) {
      const auto id = [&](std::size_t step) { return std::to_string(10 * chain + step); };
      names.emplace_back(id(0), std::to_string(chain * 7919 + 100'003).append("son"));
      for (std::size_t step = 1; step <= 3; ++step) {
        rows.push_back({id(step - 1), graph + std::to_string(step), id(step)});
      }
    }
    database.Add(graph, rows, names);
  }
  EXPECT_GT(database.Accepted().size(), 3 * kChains);
}

TEST(LookAlikes, ANeighbourNextToTheOthersNominates) {
  TestDatabase database;
  const Rows places = {{"Ulmsby", "lies in", "Corvane"}, {"Harwick", "lies in", "Eskdale"}};
  database.Add("target", places);
  database.Add("source", places);
  database.Add("target", {{"1", "from county", "Corvane"}, {"2", "from county", "Eskdale"}});
  database.Add("source", {{"3", "born in", "Harwick"}});
  OrThrow(database->Rebuild());
  const std::vector<Match> matches = OrThrow(database->Get("source", "3", 2)).matches;
  ASSERT_FALSE(matches.empty());
  EXPECT_EQ(matches[0].id, "2");
  EXPECT_FALSE(matches[0].accepted);
}

TEST(LookAlikes, TheLessTheGraphsOverlapTheLowerTheConfidence) {
  const auto confidence = [](bool others_match) {
    TestDatabase database;
    for (const std::string graph : {"target", "source"}) {
      Names names = {{"1", graph == "source" ? "E. Halvorsby" : "Edrin Halvorsby"}};
      for (int other = 0; other < 500; ++other) {
        names.emplace_back(std::to_string(other + 2),
                           std::to_string(other).append(others_match ? "both" : graph));
      }
      database.Add(graph, {}, names);
    }
    return OrThrow(database->Get("source", "1", 1)).matches.at(0).confidence;
  };
  EXPECT_LT(confidence(false), confidence(true) - 0.05);
}

}  // namespace
}  // namespace hydrastore::test
