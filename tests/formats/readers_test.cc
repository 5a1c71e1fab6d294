#include "tools/formats/readers.h"

#include <gmock/gmock.h>

#include <set>
#include <string>
#include <vector>

#include "tests/formats/readers_fixture.h"
#include "tools/formats/dates.h"

namespace hydrastore::formats {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const std::string kHeader = "head\trelation\ttail\tstart\tend\n";

using test::ReadersTest;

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

TEST_F(ReadersTest, FindsTheDelimiterAndTheHeaderBelowATitle) {
  for (const char* text :
       {"head,relation,tail,start\na,r,b,1990\n",
        "Head;Relation;Tail;Start;\r\na;r;b;1990;\r\n;;;;\r\n",
        "sep=;\nKeepers, 1990\n\nhead;relation;tail;start\na;r;b;1990\n",
        "\"head\"\t\"relation\"\t\"tail\"\t\"start\"\n\"a\"\t\"r\"\t\"b\"\t1990\n",
        "source,rel,target,from\n a , \"r\" ,b,1990",
        "{\"head\":\"a\",\"relation\":\"r\",\"tail\":\"b\",\"start\":1990,\"end\":null}\n"}) {
    EXPECT_THAT(Facts(text), ElementsAre("a|r|b|1990/0/0|?")) << text;
  }
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr("skipping lines above the header, 2 in all")));
  EXPECT_THAT(Failure("x,r,y\nhead,relation,tail\na,r,b\n"),
              HasSubstr("in.tsv:1: this row is above"));
}

TEST_F(ReadersTest, ALastResortNameYieldsToAUsualOne) {
  EXPECT_THAT(Facts("source,head,relation,tail,source_name\nledger,a,r,b,The Ledger\n"),
              ElementsAre("a|r|b|?|?"));
}

TEST_F(ReadersTest, CsvCellsMayHoldAnything) {
  EXPECT_THAT(
      Facts("head,relation,tail,kind\n\"a, \"\"A\"\"\",r,\" two\nlines\",literal\n5'10\",r,'=b\n"),
      ElementsAre("a, \"A\"|r| two\nlines|?|?|literal", "5'10\"|r|=b|?|?"));
}

TEST_F(ReadersTest, AStrayQuoteSpoilsOneRowOnly) {
  KeepBadRows();
  EXPECT_THAT(Facts("head,relation,tail\n\"Slim\" Jo,r,b\nc,r,\"d\ne,r,f\n\"g\",r,h\n"),
              ElementsAre("e|r|f|?|?", "g|r|h|?|?"));
  EXPECT_THAT(bad_rows_, ElementsAre(HasSubstr(":2: a quote"), HasSubstr(":3: a quote")));
}

TEST_F(ReadersTest, ReadsATableWithoutAHeader) {
  EXPECT_THAT(Facts("a\tr\tb\nc\tr\td\n"), ElementsAre("a|r|b|?|?", "c|r|d|?|?"));
  EXPECT_THAT(Facts("a,r,b,2014-05-06\n"), ElementsAre("a|r|b|2014/5/6|2014/5/6"));
  EXPECT_THAT(Facts("a;r;b\nc;r;d;1990;1991\n"),
              ElementsAre("a|r|b|?|?", "c|r|d|1990/0/0|1991/0/0"));
  EXPECT_THAT(ReadLinks(File("1\t70\n2\t71\n")), ElementsAre(Link{"1", "70"}, Link{"2", "71"}));
  EXPECT_THAT(warnings_, IsEmpty());
  EXPECT_THAT(Facts("a,r,b,1990,0.81\n"), ElementsAre("a|r|b|1990/0/0|1990/0/0"));
  EXPECT_THAT(Facts("a\tr\tb\n"), ElementsAre("a|r|b|?|?"));
  EXPECT_THAT(warnings_,
              ElementsAre(HasSubstr("ignoring"), HasSubstr("taking the first row for data")));
}

TEST_F(ReadersTest, ListsTheColumnsOfATableThatItCannotTell) {
  EXPECT_THAT(
      Failure("who,what,where\nAda,kept,Skerry\nIda,kept,Gull\n"),
      AllOf(HasSubstr(R"(found "who", "what", "where")"), HasSubstr("--columns head=NAME")));
  for (const char* text :
       {"who,what,where,opened\nAda,kept,Skerry,1990\n", "who,what,where\nk1,kept,l1\n",
        "head,tail\na,b\n", "Person,Role,Place\nAda,kept,Skerry\nIda,built,Gull\n",
        "a,r,b,1.0\nc,r,d,1.0\n", "source,type,target\na,r,b\n"}) {
    EXPECT_THAT(Failure(text), AllOf(HasSubstr("in.tsv:1: "), HasSubstr("--columns"))) << text;
  }
  EXPECT_THAT(Failure("head\trelation\ttail\tstart\tfrom\n"),
              HasSubstr(R"("start" and "from" both mean "start")"));
  EXPECT_THAT(Failure(""), HasSubstr("in.tsv: the file is empty"));
  EXPECT_THAT(Failure("[{\"head\":\"a\"}]"), HasSubstr("not one object a line"));
  EXPECT_THAT(Failure(std::string("\xFF\xFEh\0e\0\n\0", 8)), HasSubstr("--encoding"));
  EXPECT_THAT(Facts(kHeader), IsEmpty());
}

TEST_F(ReadersTest, MapsColumnsAndGoesByNameWithoutAnId) {
  const std::string table =
      "office,person,id,start,born\nmayor,Ada,Q1,1990,1950\nclerk,Ida,,1991,\n";
  Map("head=id,head_name=Person,tail=office");
  EXPECT_THAT(Facts(table), ElementsAre("Q1|office|mayor|1990/0/0|?", "Q1|name|Ada|?|?|literal",
                                        "Ida|office|clerk|1991/0/0|?", "Ida|name|Ida|?|?|literal"));
  dialect_.mappings.clear();
  Map("head=person,relation=\"held, once\",tail=1,start=start");
  Map("head=person,relation='born',tail=born,kind='literal'");
  EXPECT_THAT(Facts(table),
              ElementsAre("Ada|held, once|mayor|1990/0/0|?", "Ada|born|1950|?|?|literal",
                          "Ida|held, once|clerk|1991/0/0|?"));
  dialect_.mappings.clear();
  Map("head=3,relation=1,tail=2");
  EXPECT_THAT(Facts("r,b,a\n"), ElementsAre("a|r|b|?|?"));
}

TEST_F(ReadersTest, WarnsOfColumnsThatAMappingLeavesOut) {
  Map("head=who,tail=what");
  EXPECT_THAT(Facts("who,what,opened\na,b,1990\n"), ElementsAre("a|what|b|?|?"));
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr("ignoring unknown columns: \"opened\"")));
}

TEST_F(ReadersTest, NumberedColumnsMakeNoFactOfAHeaderAndNoRelationOfANumber) {
  Map("head=3,tail=1");
  for (const char* text : {"office,person,id\nmayor,Ada,Q1\n", "tail,note,head\nb,x,a\n"}) {
    EXPECT_THAT(Failure(text), HasSubstr("in.tsv:1: this row seems to be a header")) << text;
  }
  EXPECT_THAT(Failure("mayor,Ada,Q1\n"), HasSubstr("no column is named \"relation\""));
  dialect_.mappings.clear();
  Map("head=id,tail=1");
  EXPECT_THAT(Facts("office,id\nmayor,Q1\n"), ElementsAre("Q1|office|mayor|?|?"));
}

TEST_F(ReadersTest, RefusesLinksWhoseVerdictsAreLost) {
  for (const char* text :
       {"Verdict (y/n),source,target\n,a,x\n", "source,target,reason\na,x,doubtful\n",
        "source,target,label\na,x,1\nb,y,0\n", "source,target,ok\na,x,y\nb,y\n"}) {
    EXPECT_THAT(test::FailureOf([&] { ReadLinks(File(text)); }),
                HasSubstr("no column is named \"verdict\""))
        << text;
  }
  EXPECT_THAT(ReadLinks(File("source,target,score\na,x,1\nb,y,1\nc,z,0.9\n")), testing::SizeIs(3));
}

TEST_F(ReadersTest, SaysWhatIsWrongWithAMapping) {
  for (const char* text : {"", "head", "head=", "head=\"a", "head=\"a\"b", "head=a,head=b"}) {
    EXPECT_FALSE(ParseMapping(text).ok()) << text;
  }
  EXPECT_FALSE(CheckMapping(ParseMapping("head=a,name=b").value()).ok());
  Map("head=who,relation=kept,tail=where");
  EXPECT_THAT(Failure("who,where\na,b\n"),
              AllOf(HasSubstr("no column is named \"kept\""), HasSubstr("quotes")));
}

TEST_F(ReadersTest, WarnsOfNoBreakSpacesInIds) {
  EXPECT_THAT(Facts(kHeader + "a\u00A0b\tr\tc\n"), ElementsAre("a\u00A0b|r|c|?|?"));
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr("in.tsv:2: keeping no-break spaces")));
}

TEST_F(ReadersTest, JsonKeysMayBeNestedOrComeLate) {
  std::string text;
  for (int row = 0; row < 2000; ++row)
    text.append(R"({"head":{"id":7},"relation":"r","tail":"b"})").append("\n");
  text += R"({"tail":"é","end":1971.0300,"relation":"r","head":{"id":123456789012345678901}})";
  const auto facts = Facts(text);
  EXPECT_EQ(facts.front(), "7|r|b|?|?");
  EXPECT_EQ(facts.back(), "123456789012345678901|r|é|?|1971/3/0");

  KeepBadRows();
  Facts(R"({"head":"a","relation":"r","tail":["b","c"]}
{"head":"a","relation":"r","tail":"b"
{"head":"a","relation":"r","tail":"b","tail":"c"}
[1]
)");
  EXPECT_THAT(bad_rows_, ElementsAre(HasSubstr("\"tail\" is empty"),
                                     HasSubstr(":2: the line is not valid JSON"),
                                     HasSubstr("comes twice"), HasSubstr("not a JSON object")));
}

TEST(DatesTest, ReadsTheUsualSpellings) {
  const std::vector<std::pair<const char*, std::vector<const char*>>> spellings = {
      {"1952-03-11",
       {"+1952-03-11T00:00:00Z", "1952-03-11 23:30:00.5 -0500", "1952-03-11Z", "1952-03-11+01:00",
        "1952-3-11", "1952/03/11", "1952.0311", "19520311", "19520311T083000Z", "11 March 1952",
        "11-MAR-1952", "Mar 11, 1952", "March 11th, 1952 8:30 PM", "11\u00A0Mar.\u00A01952",
        "1952 Mar 11", "1952-03-11T08", "1952-03-11T08Z", "1952-03-11T0830+0100",
        "1952-03-11T0830+01:00"}},
      {"1952-03", {"1952-03-00", "1952-03-##", "1952.0300", "March 1952", "03/1952"}},
      {"1952",
       {"1952-00-00", "+1952-00-00T00:00:00Z", "1952-##-##", "1952.0000", "1952.0", "1.952e+03",
        "1952Z"}},
      {"1952-03-25", {"25/03/1952", "3/25/1952", "25.03.1952"}},
      {"0962", {"962", "0962.0000", "962 AD", "962-##-##"}},
      {"-0044-03-15", {"-44-03-15", "-0044.0315", "15 March 44 BC"}},
      {"-13800000000", {"-13800000000"}},
      {"", {"", "~", "-inf", "NA", "n/a", "####-##-##", "19##-##-##", "0000-00-00"}}};
  for (const auto& [iso, texts] : spellings) {
    for (const char* text : texts) {
      const Result<TimePoint> point = ReadLoneDate(text);
      EXPECT_EQ(point.ok() ? point.value().Iso() : point.error().message, iso) << text;
    }
  }
}

TEST(DatesTest, RefusesWhatItWouldHaveToGuess) {
  for (const char* text : {"03/04/1952", "03/04/52", "11-03-12",   "Mar-52",
                           "1952-25-03", "1952-13",  "2010/11",    "1952.5",
                           "1971.03",    "1,851",    "1.851",      "2.000",
                           "11031952",   "195203",   "1700000000", "1952-03-11T25:00",
                           "1952-",      "soon",     "#N/A",       "99999999999999999999-01-01"}) {
    const Result<TimePoint> point = ReadLoneDate(text);
    EXPECT_THAT(point.ok() ? "read" : point.error().message, HasSubstr(text));
  }
}

TEST_F(ReadersTest, TheRestOfAColumnSettlesTheOrderOfDayAndMonth) {
  const std::string doubtful = kHeader + "a\tr\tb\t03/04/1952\n";
  std::string filler;
  for (int row = 0; row < 3000; ++row) filler += "c\tr\td\t01/01/1960\n";
  EXPECT_EQ(Facts(doubtful + filler + "e\tr\tf\t25/03/1952\n").front(), "a|r|b|1952/4/3|?");
  EXPECT_EQ(Facts(doubtful + filler + "e\tr\tf\t03/25/1952\n").front(), "a|r|b|1952/3/4|?");
  EXPECT_THAT(Failure(doubtful + filler),
              AllOf(HasSubstr("in.tsv:2: "), HasSubstr("03/04/1952"), HasSubstr("--date-format")));
  EXPECT_THAT(Failure(doubtful + "e\tr\tf\t25/03/1952\ne\tr\tf\t03/25/1952\n"),
              HasSubstr("both orders"));
  dialect_.dates = ParseDateFormat("%m/%d/%Y").value();
  EXPECT_THAT(Facts(doubtful), ElementsAre("a|r|b|1952/3/4|?"));
  EXPECT_THAT(Failure(doubtful + "e\tr\tf\t25/03/1952\n"), HasSubstr("in.tsv:3: "));
}

TEST_F(ReadersTest, SerialNumbersAreNotTakenForYears) {
  EXPECT_THAT(Failure(kHeader + "a\tr\tb\t43831\nc\tr\td\t19064\n"),
              HasSubstr("--date-format serial or years"));
  EXPECT_THAT(Facts(kHeader + "a\tr\tb\t12000\n"), ElementsAre("a|r|b|12000/0/0|?"));
  EXPECT_THAT(Failure(kHeader + "a\tr\tb\t36526\nc\tr\td\t2001-03-04\n"),
              HasSubstr("--date-format serial or years"));
  dialect_.dates = DateFormat::kSerial;
  EXPECT_THAT(Failure(kHeader + "a\tr\tb\t1952\n"), HasSubstr("write a year as +1952"));
  EXPECT_THAT(Facts(kHeader + "a\tr\tb\t+1952\n"), ElementsAre("a|r|b|1952/0/0|?"));
  EXPECT_THAT(Facts(kHeader + "a\tr\tb\t43831\nc\tr\td\t19064.5\n"),
              ElementsAre("a|r|b|2020/1/1|?", "c|r|d|1952/3/11|?"));
}

TEST_F(ReadersTest, ARareImpossibleDateKeepsItsYear) {
  std::string table = kHeader + "a\tr\tb\t1963-64-65\n";
  EXPECT_THAT(Failure(table), HasSubstr("no such month or day"));
  for (int row = 0; row < 1000; ++row) table += "c\tr\td\t1960\n";
  EXPECT_EQ(Facts(table).front(), "a|r|b|1963/0/0|?");
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr("in.tsv:2: keeping only the year")));
  EXPECT_THAT(Failure(table + "a\tr\tb\t1952-25-03\n"), HasSubstr("the day before the month"));
}

const std::string kPrefix = "@prefix : <urn:> .\n";

TEST_F(ReadersTest, KnowsRdfByItsContent) {
  EXPECT_THAT(Facts("<urn:a> <urn:r> \"7\"^^<urn:int> .\n<urn:a> <urn:r> <urn:b> <urn:graph> .\n"),
              ElementsAre("urn:a|urn:r|7|?|?|literal", "urn:a|urn:r|urn:b|?|?"));
  EXPECT_THAT(Facts("# A note.\nPREFIX : <urn:>\n:a :r :b ,\n  '''one.\n# two'''@en ; # Not the "
                    "end.\n :s <c>, \"\" .\n"),
              ElementsAre("urn:a|urn:r|urn:b|?|?", "urn:a|urn:r|one.\n# two|?|?|literal",
                          "urn:a|urn:s|c|?|?"));
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr("literal is empty")));
  EXPECT_THAT(Facts("<a>\t<r>\t<b>\n<c>\t<r>\t<d>\n"),
              ElementsAre("<a>|<r>|<b>|?|?", "<c>|<r>|<d>|?|?"));
}

TEST_F(ReadersTest, BlankNodesBelongToTheirFile) {
  const std::string text = kPrefix + "_:n :r :b .\n[] :r :b .\n[] :r :b .\n_:n :r :b .\n";
  const auto facts = Facts(text);
  EXPECT_EQ(facts.at(0), facts.at(3));
  EXPECT_EQ(std::set(facts.begin(), facts.end()).size(), 3);
  EXPECT_EQ(FactsIn({test::WriteGzip(dir_ / "moved.ttl.gz", text)}), facts);
  EXPECT_THAT(facts, testing::Not(testing::Contains(Facts(text + ":a :r :b .\n").at(0))));
}

TEST_F(ReadersTest, AnnotationsDateTheTriplesOfAnyFile) {
  const std::string facts = test::WriteFile(dir_ / "facts", kPrefix + ":a :r :b , :c , :d .\n");
  const std::string dates = File(kPrefix +
                                 "<< :a :r :b >> :endDate \"1995\" , \"1985\" .\n"
                                 "<<\t:a\t:r\t:c\t>>\t:onDate\t\"1977-03-01\"^^:date\t.\n"
                                 "<< :a :r :e >> :doubtedBy :z .\n"
                                 "<< :a :r :b >> :startDate 1990 ; :startDate 1980 , 2000 .\n");
  EXPECT_THAT(FactsIn({facts, dates}),
              ElementsAre("urn:a|urn:r|urn:b|1980/0/0|1985/0/0",
                          "urn:a|urn:r|urn:b|1990/0/0|1995/0/0", "urn:a|urn:r|urn:b|2000/0/0|?",
                          "urn:a|urn:r|urn:c|1977/3/1|1977/3/1", "urn:a|urn:r|urn:d|?|?"));
  EXPECT_THAT(warnings_,
              ElementsAre(HasSubstr("in.tsv:4: skipping annotations that are not dates")));
}

TEST_F(ReadersTest, ABadStatementSpoilsNoOther) {
  KeepBadRows();
  EXPECT_THAT(Facts(kPrefix +
                    ":a :r :b ;\n :r <c d> .\n:e :r \"f .\ny:g :r :h .\n:a :r << :a :r :b >> .\n" +
                    ":a :r " + std::string(200'000, '(') +
                    " .\n<< :a :r :b >> :onDate \"soon\" .\n:i :r :j .\n:k :r"),
              ElementsAre("urn:i|urn:r|urn:j|?|?"));
  EXPECT_THAT(bad_rows_,
              ElementsAre(HasSubstr("in.tsv:2: "), HasSubstr("in.tsv:4: "),
                          HasSubstr("\"y:g\" is not declared"), HasSubstr("RDF-star"),
                          HasSubstr("nested"), HasSubstr("\"soon\""), HasSubstr("the file ends")));
}

TEST_F(ReadersTest, RefusesAStatementThatNeverEnds) {
  std::string text = kPrefix + ":a :r '''";
  for (int line = 0; line < 20; ++line) text += std::string(1'000'000, 'x') + '\n';
  EXPECT_THAT(Failure(text), HasSubstr("in.tsv:2: the statement is longer than"));
}

TEST_F(ReadersTest, NamesTheLineAndCauseOfAMalformedRow) {
  const std::string start = kHeader + "a\tr\tb\n\n";
  EXPECT_THAT(Failure(start + "a\tr\n"), HasSubstr("in.tsv:4: the column \"tail\" is empty"));
  EXPECT_THAT(Failure(start + "a r b\n"), HasSubstr("the row has one cell"));
  EXPECT_THAT(Failure(start + "a\tr\tb\t1\t2\t3\n"), HasSubstr("in.tsv:4: the row has 6 cells"));
  EXPECT_THAT(Failure(start + "a\tr\tb\t\t2023-02-32\n"),
              HasSubstr("in.tsv:4: in the column \"end\": "));
}

TEST_F(ReadersTest, AddsThePositionToWhatTheSinkRefuses) {
  const auto refuse = [](const Fact&) { return Error{ErrorCode::kInvalidArgument, "not today"}; };
  EXPECT_THAT(test::FailureOf([&] { ReadFacts(std::vector{File(kHeader + "a\tr\tb\n")}, refuse); }),
              HasSubstr("in.tsv:2: not today"));
  KeepBadRows();
  const auto break_down = [](const Fact&) { return Error{ErrorCode::kSystem, "the disk is full"}; };
  EXPECT_EQ(test::FailureOf([&] {
              ReadFacts(std::vector{File(kHeader + "a\tr\tb\n")}, break_down, {}, observer_);
            }),
            "the disk is full");
}

TEST_F(ReadersTest, ReadsAliasesAndWarnsOfRowsWithoutAName) {
  std::vector<std::string> names;
  const auto keep = [&](std::string_view id, std::string_view name) -> Result<> {
    names.emplace_back(id).append("=").append(name);
    return {};
  };
  ReadNames(File("ID\tLabel\n1\tAda\n2\n1\tCountess\n3\t\n"), keep, {}, observer_);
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
