#include "tests/cli/cli_fixture.h"

namespace hydrastore::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

class InsightTest : public CliTest {
 protected:
  InsightTest() {
    Ok("ingest s atlas atlas.tsv --names atlas.names.tsv");
    Ok("ingest s archive archive.tsv --names archive.names.tsv");
  }
};

TEST_F(InsightTest, ExplainSaysWhyInWordsAndWithNames) {
  EXPECT_THAT(
      Ok("explain s archive k2"),
      AllOf(HasSubstr("archive k2 (Tobias Wrenfield) and atlas Q2 (Tobias Wrenfield)\nLinked, at "),
            HasSubstr("the names are equal"),
            HasSubstr("    archive: Tobias Wrenfield | kept | l1 | 1880-06-18 to 1902-11-30\n"
                      "    atlas: Tobias Wrenfield | keeper_of | Q11 | 1880-06-18 to 1902-11-30\n"),
            ContainsRegex("1880 +1911\n  [|=.]{60}  archive\n  [|=.]{60}  atlas\n")));
  EXPECT_THAT(
      Ok("explain s archive k1 Q3"),
      AllOf(HasSubstr("Not linked"), HasSubstr("Against it"), HasSubstr("no date in common"),
            ContainsRegex("claimants of Q3 .*\n  accepted .* k3 ")));
  EXPECT_THAT(Ok("explain s atlas Q1 k1 --json"), HasSubstr(R"("outcome":"accepted")"));
  EXPECT_THAT(Fails(3, "explain s archive k1 Q99"), HasSubstr("Q99"));
}

TEST_F(InsightTest, NamesStayText) {
  Put("odd.tsv", "id\tname\nl1\tthe \x1b[31m%s\n");
  Ok("ingest s archive --names odd.tsv");
  for (const char* command :
       {"explain s archive k1", "explain s archive l1", "inspect s archive l1"}) {
    EXPECT_THAT(Ok(command), AllOf(HasSubstr("\\x1b[31m%s"), Not(HasSubstr("\x1b"))));
  }
}

TEST_F(InsightTest, InspectShowsAnEntityOrTheStore) {
  EXPECT_THAT(Ok("inspect s archive k2"),
              AllOf(HasSubstr("integrated"), HasSubstr("keeps keeper_of"),
                    HasSubstr("Bank entries:\n"), HasSubstr("L3"), HasSubstr("Fused: Q2")));
  EXPECT_THAT(Ok("inspect s atlas Q2 --json"), HasSubstr(R"("kept":["keeper_of"])"));
  EXPECT_THAT(Ok("inspect s"),
              AllOf(HasSubstr("kept is keeper_of, on 4 links"), ContainsRegex("bank +[1-9]")));
  EXPECT_THAT(Ok("inspect s --json"), HasSubstr(R"({"name":"projections","bytes":)"));
  Fails(2, "inspect s archive");
  Fails(3, "inspect s archive k99");
}

TEST_F(InsightTest, WithoutLastsUntilTheNextRebuild) {
  Ok("align s --without dense,time");
  Ok("align s");
  EXPECT_THAT(Ok("status s --json"), HasSubstr(R"("without":["time","dense"])"));
  EXPECT_THAT(Ok("inspect s archive k2"), HasSubstr("Vectors: none"));
  Ok("align s --rebuild");
  EXPECT_THAT(Ok("status s"), Not(HasSubstr("switched off")));
  EXPECT_THAT(Fails(2, "align s --without speed"),
              HasSubstr("speed is not one of structure, time"));
  EXPECT_THAT(Fails(2, "align s --without dense --without evidence"), HasSubstr("must run"));
  EXPECT_THAT(Ok("match --without evidence archive.tsv atlas.tsv --seeds seeds.tsv"),
              HasSubstr("k3\tQ3"));
}

TEST_F(InsightTest, NameVectorsComeFromAFile) {
  Put("v.tsv", "id\tvector\nk1\t0.5 -1 2e-1\nk2\t[0.1, 0.2, 0.3]\nk3\t(1,0,0)\n");
  EXPECT_THAT(Ok("ingest s archive --vectors v.tsv"), HasSubstr("3 name vectors were set"));
  Put("w.tsv", "id\tvector\nQ1\t0.5 -1 0.2\nQ2\t0.1 0.2 0.3\n");
  Ok("ingest s atlas --vectors w.tsv");
  EXPECT_THAT(Ok("inspect s archive k1"), HasSubstr("name vector"));
  Put("blank.tsv", "id\tvector\nQ3\t0 0 0\nQ11\n");
  EXPECT_THAT(Shell("hydrastore ingest s atlas --vectors blank.tsv").err,
              HasSubstr("only zeros, 2 in all"));
  for (const auto& [vector, cause] :
       {std::pair("1 x 3", "\"x\", which is not a number"), std::pair("0,5 0,25", "decimal commas"),
        std::pair("0,5, 0,25", "decimal commas"),
        std::pair("1 2", "have 2 numbers, and the store's have 3")}) {
    Put("bad.tsv", "id\tvector\nQ2\t" + std::string(vector) + '\n');
    EXPECT_THAT(Fails(1, "ingest s atlas --vectors bad.tsv"), HasSubstr(cause));
  }
}

}  // namespace
}  // namespace hydrastore::test
