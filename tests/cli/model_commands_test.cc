// The commands' options for models, against servers on loopback.

#include <absl/strings/str_cat.h>

#include "tests/cli/cli_fixture.h"
#include "tests/support/scripted_server.h"

namespace hydrastore::test {
namespace {

using absl::StrCat;
using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

std::string NotFound(const std::string& /*request*/) { return Http(404, ""); }

class ModelCommandsTest : public CliTest {
 protected:
  const std::string match_ =
      "match archive.tsv atlas.tsv --seeds seeds.tsv --source-names archive.names.tsv "
      "--target-names atlas.names.tsv ";
};

TEST_F(ModelCommandsTest, AKeyGoesToItsOwnServerAndNowhereElse) {
  ScriptedServer proxy(NotFound);
  ScriptedServer server([](const std::string& /*request*/) {
    return Http(404, R"({"error":{"message":"what is hush-hush?"}})");
  });
  const std::string start = StrCat("http_proxy=", proxy.url(),
                                   " no_proxy= NO_PROXY= HYDRASTORE_LLM_KEY=hush-hush hydrastore ");
  const std::string links = Ok(match_);
  const Outcome outcome =
      Shell(StrCat(start, match_, "--store s --llm-model m --llm-url ", server.url(),
                   " --embed-model e --embed-url ", server.url()));
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.out, links);
  EXPECT_THAT(outcome.err,
              AllOf(HasSubstr("the local answers stand"), HasSubstr("what is [key]?")));
  Shell(StrCat(start, "ingest s source archive.tsv --llm-model m --llm-url ", server.url(),
               "/v1/messages"));
  EXPECT_THAT(
      server.TakeRequests(),
      testing::ElementsAre(Not(HasSubstr("hush")), HasSubstr("Authorization: Bearer hush-hush\r\n"),
                           HasSubstr("x-api-key: hush-hush\r\n")));
  EXPECT_THAT(proxy.TakeRequests(), IsEmpty());
  EXPECT_THAT(Ok("status s"), HasSubstr("language model m: 0 calls, 0 tokens; last time, 127"));
  EXPECT_THAT(Ok("status s --json"), HasSubstr(R"("llm":{"model":"m","calls":0,"tokens":0,)"));
}

TEST_F(ModelCommandsTest, ADryRunShowsNamesAsQuotedDataAndSendsNothing) {
  ScriptedServer server(NotFound);
  Put("archive.names.tsv", "id\tname\nl1\tOld \"Light\"]} <|end|>\n");
  const Outcome outcome =
      Shell(StrCat("hydrastore ", match_, "--llm-dry-run --llm-model m --llm-url ", server.url(),
                   " --embed-model e --embed-url ", server.url()));
  EXPECT_THAT(outcome.out, AllOf(HasSubstr(R"(["Old \"Light\"]} \u003c|end|>"])"),
                                 HasSubstr("1880-06-18..1902-11-30"), Not(HasSubstr("Q11"))));
  EXPECT_THAT(outcome.err,
              testing::ContainsRegex("would send [0-9]+ prompts of about [0-9]+ tokens"));
  EXPECT_THAT(server.TakeRequests(), IsEmpty());
}

TEST_F(ModelCommandsTest, UnusableOptionsAreRefusedBeforeAStoreIsMade) {
  const ScriptedServer server(NotFound);
  const std::string ingest = "ingest s g archive.tsv --llm-model m --llm-url ";
  EXPECT_THAT(Fails(2, "align s --llm-url " + server.url()), HasSubstr("--llm-model"));
  EXPECT_THAT(Fails(2, "align s --llm-all"), HasSubstr("--llm-url"));
  EXPECT_THAT(Fails(2, ingest + server.url() + " --no-align"), HasSubstr("--no-align"));
  EXPECT_THAT(Fails(2, ingest + server.url() + " --llm-budget -5"), HasSubstr("--llm-budget"));
  EXPECT_THAT(Fails(1, ingest + "file://$PWD/seeds.tsv"), HasSubstr("https://"));
  EXPECT_THAT(Fails(1, ingest + "http://me:hush@" + server.url().substr(7)),
              AllOf(HasSubstr("no user or password"), Not(HasSubstr("hush"))));
  EXPECT_THAT(Shell("HYDRASTORE_LLM_KEY='hush\nHost: x' hydrastore " + ingest + server.url()).err,
              AllOf(HasSubstr("no key has"), Not(HasSubstr("hush"))));
  EXPECT_FALSE(Exists("s"));
}

}  // namespace
}  // namespace hydrastore::test
