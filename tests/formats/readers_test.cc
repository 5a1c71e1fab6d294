#include "tools/formats/readers.h"

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "tests/formats/files.h"
#include "tests/support/temp_dir.h"

namespace hydrastore::formats {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const std::string kHeader = "head\trelation\ttail\tstart\tend\n";

std::string Spell(TimePoint time) {
  if (!time.known()) return "?";
  return std::to_string(time.year()) + '/' + std::to_string(time.month()) + '/' +
         std::to_string(time.day());
}

class ReadersTest : public testing::Test {
 protected:
  std::string File(const std::string& text) { return test::WriteFile(dir_ / "in.tsv", text); }

  std::vector<std::string> Facts(const std::string& text) {
    std::vector<std::string> facts;
    const auto keep = [&](const Fact& fact) -> Result<> {
      std::string& spelt = facts.emplace_back(fact.head);
      spelt.append("|").append(fact.relation).append("|").append(fact.tail);
      spelt += '|' + Spell(fact.when.start) + '|' + Spell(fact.when.end);
      if (fact.tail_kind == TailKind::kLiteral) spelt += "|literal";
      return {};
    };
    ReadFacts(File(text), keep, observer_);
    return facts;
  }

  std::string Failure(const std::string& text) {
    return test::FailureOf([&] { Facts(text); });
  }

  test::TempDir dir_;
  std::vector<std::string> warnings_;
  Observer observer_{.on_warning = [this](const std::string& text) { warnings_.push_back(text); }};
};

TEST_F(ReadersTest, ReadsDatesOfEveryPrecision) {
  EXPECT_THAT(Facts(kHeader + "a\tr\tb\t1952\t1953-04\nc\tr\td\t\t-0044-03-15\n"),
              ElementsAre("a|r|b|1952/0/0|1953/4/0", "c|r|d|?|-44/3/15"));
  EXPECT_THAT(warnings_, IsEmpty());
}

TEST_F(ReadersTest, FindsColumnsInAnyCaseAndOrderAndBySynonym) {
  EXPECT_THAT(Facts("Valid To\tOBJECT\tbegin\tHead\tpredicate\n2001\tb\t2000\ta\tr\n"),
              ElementsAre("a|r|b|2000/0/0|2001/0/0"));
}

TEST_F(ReadersTest, DatesMayBeLeftOffARowOrTheFile) {
  EXPECT_THAT(Facts(kHeader + "a\tr\tb\nc\tr\td\t1999\n"),
              ElementsAre("a|r|b|?|?", "c|r|d|1999/0/0|?"));
  EXPECT_THAT(Facts("head\trelation\ttail\na\tr\tb\n"), ElementsAre("a|r|b|?|?"));
}

TEST_F(ReadersTest, ADateIsBothEnds) {
  EXPECT_THAT(Facts("head\trelation\ttail\tdate\na\tr\tb\t2014-05-06\n"),
              ElementsAre("a|r|b|2014/5/6|2014/5/6"));
  EXPECT_THAT(Failure("head\trelation\ttail\tstart\tdate\na\tr\tb\t2013\t2014\n"),
              HasSubstr("in.tsv:2: the row has a date as well as a start"));
}

TEST_F(ReadersTest, KindMarksLiterals) {
  const std::string header = "head\trelation\ttail\tkind\n";
  EXPECT_THAT(Facts(header + "a\tr\t7\tLiteral\na\tr\tb\tentity\na\tr\tc\n"),
              ElementsAre("a|r|7|?|?|literal", "a|r|b|?|?", "a|r|c|?|?"));
  EXPECT_THAT(Failure(header + "a\tr\tb\turi\n"), HasSubstr("in.tsv:2: the kind is \"uri\""));
}

TEST_F(ReadersTest, QuotesAreOrdinaryCharacters) {
  EXPECT_THAT(Facts(kHeader + "\"Slim\" Jo\tr\t\"b\nc\tr\td\"\n"),
              ElementsAre("\"Slim\" Jo|r|\"b|?|?", "c|r|d\"|?|?"));
}

TEST_F(ReadersTest, RefusesACellThatASpreadsheetBrokeOverTwoLines) {
  EXPECT_THAT(Failure(kHeader + "a\tr\t\"North\nLight\"\t1871\t1880\n"),
              HasSubstr("in.tsv:3: a quoted cell goes on from the line before"));
}

TEST_F(ReadersTest, SkipsBlankRowsPaddingAndRepeatedHeaders) {
  EXPECT_THAT(Facts("\n" + kHeader + " a \tr\tb c\t 1990\t\t\t\n\t\t\n  \n" + kHeader + "d\tr\te"),
              ElementsAre("a|r|b c|1990/0/0|?", "d|r|e|?|?"));
}

TEST_F(ReadersTest, WarnsOfColumnsThatItIgnores) {
  EXPECT_THAT(Facts("head\trelation\ttail\tfounded\na\tr\tb\t1900\n"), ElementsAre("a|r|b|?|?"));
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr("in.tsv:1: ignoring unknown columns: \"founded\"")));
}

TEST_F(ReadersTest, RefusesAFileWithoutAHeader) {
  EXPECT_THAT(Failure("a\tr\tb\n"),
              AllOf(HasSubstr(R"(in.tsv:1: no column is named "head": found "a", "r", "b")"),
                    HasSubstr("head, relation, tail and optionally start, end, date, kind")));
  EXPECT_THAT(Failure("head,relation,tail\n"), HasSubstr("separated by tabs"));
  EXPECT_THAT(Failure(""), HasSubstr("in.tsv: the file is empty"));
  EXPECT_THAT(Facts(kHeader), IsEmpty());
}

TEST_F(ReadersTest, RefusesAHeaderThatIsAmbiguous) {
  EXPECT_THAT(Failure("head\trelation\ttail\tstart\tfrom\n"),
              HasSubstr(R"("start" and "from" both mean "start")"));
  EXPECT_THAT(Failure("head\trelation\ttail\tend\ra\tr\tb\t1990\r"), HasSubstr("carriage return"));
}

TEST_F(ReadersTest, NamesTheLineAndCauseOfAMalformedRow) {
  const std::string start = kHeader + "a\tr\tb\n\n";
  EXPECT_THAT(Failure(start + "a\tr\n"), HasSubstr("in.tsv:4: the column \"tail\" is empty"));
  EXPECT_THAT(Failure(start + "a r b\n"), HasSubstr("cells are separated by tabs"));
  EXPECT_THAT(Failure(start + "a\tr\tb\t1\t2\t3\n"), HasSubstr("in.tsv:4: the row has 6 cells"));
  EXPECT_THAT(Failure(start + "a\tr\tb\t\t2023-02-32\n"),
              HasSubstr("in.tsv:4: in the column \"end\": "));
}

TEST_F(ReadersTest, AddsThePositionToWhatTheSinkRefuses) {
  const auto refuse = [](const Fact&) { return Error{ErrorCode::kInvalidArgument, "not today"}; };
  EXPECT_THAT(test::FailureOf([&] { ReadFacts(File(kHeader + "a\tr\tb\n"), refuse); }),
              HasSubstr("in.tsv:2: not today"));
}

TEST_F(ReadersTest, ReadsAliasesAndWarnsOfRowsWithoutAName) {
  std::vector<std::string> names;
  const auto keep = [&](std::string_view id, std::string_view name) -> Result<> {
    names.emplace_back(id).append("=").append(name);
    return {};
  };
  ReadNames(File("ID\tLabel\n1\tAda\n2\n1\tCountess\n3\t\n"), keep, observer_);
  EXPECT_THAT(names, ElementsAre("1=Ada", "1=Countess"));
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr("in.tsv:3: skipping rows without a name, 2 in")));
}

TEST_F(ReadersTest, ReadsLinksAndChecksTheirIds) {
  EXPECT_THAT(ReadLinks(File("target\tsource\nx\ta\nx\tb\n")),
              ElementsAre(Link{"a", "x"}, Link{"b", "x"}));
  EXPECT_THAT(test::FailureOf([&] { ReadLinks(File("source\ttarget\na\t\xFF\n")); }),
              AllOf(HasSubstr("in.tsv:2: "), HasSubstr("UTF-8")));
}

}  // namespace
}  // namespace hydrastore::formats
