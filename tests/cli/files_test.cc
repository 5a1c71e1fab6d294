#include <cstdlib>
#include <filesystem>
#include <string>

#include "tests/cli/cli_fixture.h"

namespace hydrastore::test {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

using FilesTest = CliTest;

TEST_F(FilesTest, MatchTakesADialectForEachSide) {
  Put("archive.csv",
      "W\xE4rter;Turm;von;bis\r\nk1;l1;04.03.1871;17.06.1880\r\nk2;l1;18.06.1880;30.11.1902\r\n"
      "k2;l2;09.12.1902;13.02.1911\r\nk3;l2;14.02.1911;21.08.1934\r\n");
  const std::string links =
      Ok("match - atlas.tsv --seeds seeds.tsv --source-encoding latin1 --source-columns "
         "'head=Wärter,relation=\"kept\",tail=Turm,start=von,end=bis' < archive.csv");
  EXPECT_THAT(links, HasSubstr("k3\tQ3"));
  EXPECT_EQ(links,
            Shell("grep -v k4 archive.tsv | hydrastore match - atlas.tsv --seeds seeds.tsv").out);
}

TEST_F(FilesTest, APipeIsReadAgainToSettleADate) {
  const Outcome outcome = Shell(
      "{ echo 'a,r,b,03/04/1952'; seq -f 'c,r,%g,1960' 300000; echo 'e,r,f,03/25/1952'; } |"
      " hydrastore ingest s g - && hydrastore facts s g a");
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("300002 facts"), HasSubstr("a\tr\tb\t1952-03-04")));
}

TEST_F(FilesTest, ListsTheFirstBadRowsAndWritesNothing) {
  Put("bad.csv", "head,relation,tail,start\na,r,b,soon\nc,r,d\ne,r\nZo\xEB,r,f\n");
  EXPECT_THAT(Fails(1, "ingest s g bad.csv"),
              AllOf(HasSubstr("bad.csv:2: in the column \"start\""), HasSubstr("bad.csv:4: "),
                    HasSubstr("bad.csv:5: this is not UTF-8"), HasSubstr("3 bad rows"),
                    HasSubstr("--skip-bad")));
  Shell("seq 99 >> bad.csv");
  EXPECT_THAT(Fails(1, "ingest s g bad.csv"), AllOf(HasSubstr("over 10"), Not(HasSubstr(":20:"))));
  EXPECT_FALSE(Exists("s"));
}

TEST_F(FilesTest, SkippedRowsAreSavedSoThatTheyLoadOnceMended) {
  Put("bad.csv", "head,relation,tail,start\na,r,\"b,c\",soon\nc,r,d\n");
  Put("bad.ttl", "@prefix : <urn:> .\n:a :r :b .\n:c :r\n  <soon > .\n");
  Put("bad.rejected.csv", "precious");
  Shell("hydrastore ingest s g bad.ttl --skip-bad --dry-run");
  EXPECT_FALSE(Exists("bad.rejected.ttl"));
  const Outcome outcome = Shell("hydrastore ingest s g bad.csv bad.ttl --skip-bad");
  EXPECT_THAT(outcome.out, HasSubstr("added 2 facts"));
  EXPECT_THAT(outcome.err, HasSubstr("skipped 1 bad row, saved in bad.rejected-2.csv"));
  EXPECT_EQ(Contents("bad.rejected.csv"), "precious");
  Shell("sed -i 's/soon */1990/' bad.rejected-2.csv bad.rejected.ttl");
  EXPECT_THAT(Ok("ingest s g bad.rejected-2.csv bad.rejected.ttl"), HasSubstr("added 2 facts"));
}

TEST_F(FilesTest, ABenchmarkFolderIsAlignedWithoutItsTestLinks) {
  Shell("mkdir b");
  Put("b/ent_ids_1", "0\tk1\n1\tk2\n2\tk3\n3\tl1\n4\tl2\n");
  Put("b/ent_ids_2", "5\tQ1\n6\tQ2\n7\tQ3\n8\tQ11\n9\tQ11\n");
  Put("b/time_id", "0\t-inf\n1\t1871\n2\t1880\n3\t1902\n4\t1911\n");
  Put("b/triples_1", "0\t0\t3\t1\t2\n1\t0\t3\t2\t3\n1\t0\t4\t3\t4\n2\t0\t4\t4\t0\n");
  Put("b/triples_2",
      "5\t1\t8\t1871.0304\t1880.0000\t\n6\t1\t8\t1880.0000\t1902.0000\t\n"
      "6\t1\t9\t1902.0000\t1911.0000\t\n7\t1\t9\t1911.0000\t~\t\n");
  Put("b/sup_pairs", "3\t8\n4\t9\n");
  Put("b/ref_pairs", "0\t5\n1\t6\n");
  EXPECT_THAT(Ok("match b -o links.tsv --store s"), StartsWith("Hits@1     1.0000"));
  EXPECT_THAT(Contents("links.tsv"), AllOf(HasSubstr("k1\tQ1\t"), HasSubstr("l2\tQ11 #9\t")));
  EXPECT_THAT(Ok("facts s source k3"), HasSubstr("k3\t0\tl2\t1911\t\t"));

  Put("b/ref_pairs", "0\t6\n1\t5\n");
  const Outcome crossed = Shell("hydrastore match b");
  EXPECT_EQ(crossed.out, Contents("links.tsv"));
  EXPECT_THAT(crossed.err, StartsWith("Hits@1     0.0000"));
  EXPECT_THAT(Fails(1, "match tmp"), HasSubstr("not a benchmark folder"));
}

// One link, between entities whose IDs and names are as awkward as they can be.
class AwkwardTest : public CliTest {
 protected:
  void SetUp() override {
    Put("a.jsonl",
        R"({"head":"=1+1, \"x\"","head_name":"@cmd\tand\nmore","relation":"r","tail":"-5",)"
        R"("start":"-0044-03-15","end":"+3018"})"
        "\n"
        R"({"head":"-5","relation":"note","tail":" two\nlines","kind":"literal"})");
    Put("b.tsv", "head\trelation\ttail\nhttps://example.org/id/Q 1\ts\tz\n");
    Ok("ingest s b b.tsv");
    Ok("ingest s a a.jsonl --no-align");
    Ok(R"(link s a b --pair '=1+1, "x"' 'https://example.org/id/Q 1')");
  }
};

TEST_F(AwkwardTest, EachExportKeepsTextInItsPlace) {
  EXPECT_THAT(
      Shell("hydrastore export s a b").out,
      HasSubstr("\n=1+1, \"x\"\thttps://example.org/id/Q 1\t1\t1.0000\ttrue\t@cmd and more\t\n"));
  EXPECT_THAT(Ok("export s a b --format csv"),
              HasSubstr("\n\"'=1+1, \"\"x\"\"\",https://example.org/id/Q "
                        "1,1,1.0000,true,\"'@cmd\tand\nmore\",\n"));
  EXPECT_THAT(
      Ok("export s a b --format nt --source-base https://a.example/"),
      AllOf(HasSubstr(
                "<https://a.example/%3D1%2B1%2C%20%22x%22> <http://www.w3.org/2002/07/owl#sameAs> "
                "<https://example.org/id/Q%201> .\n"),
            HasSubstr(R"(#label> "@cmd\tand\nmore" .)")));
  Ok("export s a b -o links.sssom.tsv");
  EXPECT_THAT(
      Contents("links.sssom.tsv"),
      AllOf(StartsWith("#curie_map:\n"), HasSubstr("#  ns1: \"https://example.org/id/\"\n"),
            HasSubstr("#  source: \"urn:hydrastore:a:\"\n"), HasSubstr("\n#license: "),
            HasSubstr(
                "\nsource:%3D1%2B1%2C%20%22x%22\t\"@cmd\tand more\"\tskos:exactMatch\tns1:Q%201\t\t"
                "semapv:ManualMappingCuration\t1.0000\n")));
}

TEST_F(AwkwardTest, ExportWarnsOfAnIdThatTsvCannotHold) {
  Put("padded.csv", "head,relation,tail\n\" p \",r,-5\n");
  Shell("hydrastore ingest s a padded.csv; hydrastore link s a b --pair ' p ' z");
  EXPECT_THAT(Shell("hydrastore export s a b").err, HasSubstr("outer spaces of 2 cells"));
}

TEST_F(AwkwardTest, RefusesOutputThatWouldMislead) {
  for (const std::string file : {"a.json", "a.ttl", "a.tsv.gz", "a.XLSX"}) {
    EXPECT_THAT(Fails(2, "export s a b -o " + file), HasSubstr("--format")) << file;
  }
  Fails(2, "facts s a -o a.nt");
  Ok("export s a b -o a.json --format jsonl");
  EXPECT_THAT(Fails(2, "export s a b --top 2 --format sssom"), HasSubstr("accepted links alone"));
}

TEST_F(AwkwardTest, LinkReadsBackWhatExportWrote) {
  for (const std::string file : {"links.tsv", "links.csv", "links.jsonl"}) {
    EXPECT_EQ(Shell("hydrastore export s a b -o " + file).status, 0);
    const Outcome outcome = Shell("hydrastore link s a b " + file);
    EXPECT_THAT(outcome.out, HasSubstr("to the same effect")) << file;
    EXPECT_THAT(outcome.err, Not(HasSubstr("does not have"))) << file;
  }
}

TEST_F(AwkwardTest, IngestReadsBackWhatFactsWrote) {
  for (const std::string file : {"facts.csv", "facts.jsonl"}) {
    Ok("facts s a -o " + file);
    EXPECT_EQ(Ok("ingest s a --replace " + file),
              "a: added 0 facts, 0 entities and 0 names\n  2 facts were there already\n");
  }
  EXPECT_THAT(Shell("hydrastore facts s a").err, HasSubstr("outer spaces of 2 cells"));
  EXPECT_THAT(Ok("retract s a facts.csv"), HasSubstr("removed 2 facts, 1 entity and 0 names"));
}

TEST_F(FilesTest, FactsAreFusedUnderTheReferencesIds) {
  Ok("match archive.tsv atlas.tsv --seeds seeds.tsv --source-names archive.names.tsv --store s");
  EXPECT_EQ(Ok("facts s source --fused --during ..1875"),
            "head\trelation\ttail\tstart\tend\tkind\thead_name\ttail_name\torigin\torigin_"
            "relation\tconflict\n"
            "Q1\tkeeper_of\tQ11\t1871-03-04\t1880-06-17\tentity\tIngrid "
            "Solvang\t\ttarget|source\tkeeper_of|kept\t\n"
            "source:k4\tsank_near\tsource:l9\t1640\t1640\tentity\t\t\tsource\tsank_near\t\n");
  EXPECT_THAT(Ok("facts s target --during 1700/1800"), EndsWith("tail_name\n"));
  EXPECT_THAT(Fails(3, "facts s target k1"), HasSubstr("k1"));
}

// Files from the wild, which are not part of the project.
class SamplesTest : public CliTest {
 protected:
  void SetUp() override {
    const char* named = std::getenv("HYDRASTORE_SAMPLES");
    const std::filesystem::path folder = named != nullptr ? named : HYDRASTORE_SAMPLES;
    if (!std::filesystem::exists(folder)) GTEST_SKIP() << "there is no folder of samples";
    std::filesystem::create_directory_symlink(std::filesystem::absolute(folder), dir_ / "in");
  }

  std::string Counts(const std::string& arguments) {
    return Shell("hydrastore ingest s g --dry-run " + arguments).out;
  }
};

TEST_F(SamplesTest, LoadWithTheRightCounts) {
  EXPECT_THAT(Counts("in/icews-export.tab"), HasSubstr(" 2734 facts, 1397 entities"));
  EXPECT_THAT(Counts("in/nfl-no-header.csv"), HasSubstr(" 19588 facts, 6069 entities"));
  EXPECT_THAT(Counts("in/wikidata-office-holders.csv --columns "
                     "head=personID,head_name=person,tail=position,start=start"),
              HasSubstr(" 2300 facts, 1641 entities and 1236 names"));
  EXPECT_THAT(Counts("in/yago45-facts.tsv in/yago45-meta.tsv"),
              HasSubstr(" 13 facts, 9 entities and 3 names"));
  EXPECT_THAT(Counts("in/doremus/source.nt.gz"), HasSubstr(" 10432 facts, 3084 entities"));
  EXPECT_THAT(Counts("in/doremus/target.ttl.gz"), HasSubstr(" 8409 facts, 2717 entities"));
}

TEST_F(SamplesTest, TwoCataloguesAreAlignedFromTheirRdf) {
  Ok("match in/doremus/source.nt.gz in/doremus/target.ttl.gz --store s");
  const std::string scores = Ok("eval s source target in/doremus/test.tsv");
  EXPECT_GE(std::stod(scores.substr(scores.find("F1") + 2)), 0.95);
}

}  // namespace
}  // namespace hydrastore::test
