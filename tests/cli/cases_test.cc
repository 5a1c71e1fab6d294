#include <algorithm>
#include <filesystem>
#include <sstream>
#include <string>

#include "tests/cli/cli_fixture.h"

// Small jobs that are easy for a person. Each folder of tests/cases says why it is there.
namespace hydrastore::test {
namespace {

using testing::HasSubstr;

class CasesTest : public CliTest {
 protected:
  std::string Match(const std::string& name) {
    const std::filesystem::path folder = std::filesystem::path(HYDRASTORE_CASES) / name;
    std::filesystem::copy(folder, dir_ / name);
    const std::string in = ' ' + name + '/';
    std::string line = "match" + in + "source.tsv" + in + "target.tsv --seeds" + in +
                       "seeds.tsv --store" + in + 's';
    if (Exists(name + "/source.names.tsv")) {
      line += " --source-names" + in + "source.names.tsv --target-names" + in + "target.names.tsv";
    }
    return Shell("hydrastore " + line).out;
  }

  double LowestConfidence(const std::string& name) {
    std::istringstream rows(Match(name));
    double lowest = 1;
    std::string row;
    for (std::getline(rows, row); std::getline(rows, row);) {
      lowest = std::min(lowest, std::stod(row.substr(row.find("\t1\t") + 3)));
    }
    return lowest;
  }
};

class EachCase : public CasesTest, public testing::WithParamInterface<const char*> {};

TEST_P(EachCase, HasEveryRightLinkAndNoWrongOne) {
  const std::string name = GetParam();
  Match(name);
  std::string line = "eval " + name + "/s source target " + name + "/test.tsv --json";
  if (Exists(name + "/unmatched.tsv")) line += " --unmatched " + name + "/unmatched.tsv";
  EXPECT_THAT(Ok(line), HasSubstr(R"("precision":1.0,"recall":1.0,)"));
}

INSTANTIATE_TEST_SUITE_P(, EachCase,
                         testing::Values("dates-only", "dates-only-office-seeded", "equal-literals",
                                         "middle-name-acronym", "namesake-other-era",
                                         "qualifier-is-not-entity", "relative", "years-vs-days"));

TEST_F(CasesTest, SeedingTheOfficeLowersNoHolder) {
  EXPECT_GE(LowestConfidence("dates-only-office-seeded"), LowestConfidence("dates-only"));
}

}  // namespace
}  // namespace hydrastore::test
