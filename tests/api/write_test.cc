#include <gtest/gtest.h>

#include "tests/support/test_database.h"

namespace hydrastore::test {
namespace {

TEST(Writing, CountsWhatIsNewAndRepeatingChangesNothing) {
  const Rows rows = {
      {"a1", "kept", "b1", "1900", "1910"},       {"a1", "kept", "b1", "1900", "1910"},
      {"a1", "kept", "b1", "1900-01-01", "1910"}, {"a2", "kept", "b1", "1930", "1920"},
      {"a2", "kept", "b1", "1930-06", "1930"},    {"a2", "knows", "a2"}};
  const Names names = {{"a1", "Ilse"}, {"a1", "Ilse"}, {"a1", "Ilsa"}, {"a3", "Bram"}};
  TestDatabase database;
  const auto counts = [&] {
    const WriteReport report = database.Add("target", rows, names);
    return std::vector{report.facts_added, report.facts_repeated, report.names_added,
                       report.entities_added, report.reversed_intervals};
  };
  EXPECT_EQ(counts(), (std::vector<std::uint64_t>{5, 1, 3, 4, 1}));
  database.Reopen();
  EXPECT_EQ(counts(), (std::vector<std::uint64_t>{0, 6, 0, 0, 0}));
  const GraphStatus graph = OrThrow(database->GetStatus()).graphs.at(0);
  EXPECT_EQ(std::tuple(graph.name, graph.entities, graph.facts), std::tuple("target", 4U, 5U));
  EXPECT_EQ(OrThrow(database->Get("target", "a1")).name, "Ilse");
}

TEST(Writing, RefusedTextAddsNothing) {
  const std::string too_long(kMaxTextBytes + 1, 'x');
  Write write;
  for (const Fact& fact : {Fact{"", "r", "b"}, Fact{"a", "", "b"}, Fact{"a", "r", "b\tc"},
                           Fact{"a", "r", "\xff"}, Fact{"a", "r", too_long}}) {
    const Result<> added = write.AddFact(fact);
    ASSERT_FALSE(added.ok());
    EXPECT_EQ(added.error().code, ErrorCode::kInvalidArgument);
  }
  EXPECT_FALSE(write.AddName("a", "").ok());
  TestDatabase database;
  EXPECT_EQ(OrThrow(database->Apply("target", std::move(write))).entities_added, 0U);
}

TEST(Writing, ALabelIsANameAndAnyOtherLiteralNoEntity) {
  TestDatabase database;
  const WriteReport report = database.Add(
      "target",
      {{"a1", "http://www.w3.org/2000/01/rdf-schema#label", "Ilse", "", "", TailKind::kLiteral},
       {"a1", "motto", "Onward", "", "", TailKind::kLiteral}});
  EXPECT_EQ(std::tuple(report.names_added, report.facts_added, report.entities_added),
            std::tuple(1U, 1U, 1U));
  EXPECT_EQ(OrThrow(database->Get("target", "a1")).name, "Ilse");
  EXPECT_EQ(database->Get("target", "Onward").error().code, ErrorCode::kNoSuchEntity);
}

}  // namespace
}  // namespace hydrastore::test
