#include <gmock/gmock.h>

#include <string>

#include "tests/support/test_database.h"
#include "tools/cli/inputs.h"

namespace hydrastore::test {
namespace {

Write Example(const std::string& facts, const std::string& names = "") {
  const std::string folder = HYDRASTORE_EXAMPLES "/";
  cli::GraphFiles files{{folder + facts}, {}, {}};
  if (!names.empty()) files.names = folder + names;
  return cli::LoadGraph(files);
}

TEST(Example, TellsTheStoryOfTheDemo) {
  TestDatabase database;
  OrThrow(database->Apply("target", Example("encyclopedia.tsv", "encyclopedia.names.tsv")));
  OrThrow(database->Apply("source", Example("ledger.tsv", "ledger.names.tsv")));
  Links links = {{"L31", "E1"},  {"L32", "E2"},  {"L33", "E3"}, {"L34", "E4"},
                 {"L90", "E10"}, {"L91", "E11"}, {"L92", "E12"}};
  EXPECT_EQ(database.Accepted(), links);
  OrThrow(database->Apply("source", Example("ledger.later.tsv")));
  links["L35"] = "E5";
  EXPECT_EQ(database.Accepted(), links);
}

}  // namespace
}  // namespace hydrastore::test
