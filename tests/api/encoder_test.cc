// An encoder of names, played by a script on loopback.

#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>
#include <gmock/gmock.h>

#include <numeric>
#include <random>

#include "tests/support/foreign_names.h"
#include "tests/support/scripted_server.h"
#include "tests/support/test_database.h"

namespace hydrastore::test {
namespace {

using absl::StrCat;
using testing::Each;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;
using testing::StartsWith;

// Names that differ only in their alphabet get the same vector. They come back in reverse order.
std::string Embed(const std::string& request) {
  const std::size_t start = request.find(R"("input":[")") + 10;
  const std::vector<std::string> names =
      absl::StrSplit(request.substr(start, request.find("\"]", start) - start), R"(",")");
  std::string data;
  for (std::size_t at = names.size(); at-- > 0;) {
    std::mt19937 random(
        std::accumulate(names[at].begin(), names[at].end(), 0U,
                        [](unsigned sum, char letter) { return 31 * sum + (letter - 'a') % 13; }));
    absl::StrAppend(&data, R"({"index":)", at, R"(,"embedding":[0)");
    for (int number = 0; number < 95; ++number)
      absl::StrAppend(&data, ",", static_cast<int>(random() % 201) - 100);
    data += at > 0 ? "]}," : "]}";
  }
  return Http(200, StrCat(R"({"data":[)", data, R"(],"usage":{"prompt_tokens":3}})"));
}

class EncoderTest : public testing::Test {
 protected:
  EncoderTest() {
    std::mt19937 random(2);
    Names ours;
    Names theirs;
    for (int entity = 0; entity < 100; ++entity) {
      ours.emplace_back(StrCat("s", entity), RandomName(random));
      theirs.emplace_back(StrCat("t", entity), Foreign(ours.back().second));
      truth_[ours.back().first] = theirs.back().first;
    }
    database_.Add("target", {}, theirs, kLater);
    database_.Add("source", {{"s0", "knows", "Bare_Entity"}}, ours, kLater);
  }

  ModelUsage Use(const ScriptedServer& server, const std::string& model) {
    database_.Reopen({.models = {.embed = {server.url() + "/v1/", model}}});
    OrThrow(database_->Align());
    EXPECT_THAT(OrThrow(database_->Verify()), IsEmpty());
    return OrThrow(database_->GetStatus()).embed;
  }

  Result<WriteReport> GiveAVector() {
    Write write;
    OrThrow(write.SetNameVector("s1", std::vector<float>(96, 1)));
    return database_->Apply("source", std::move(write));
  }

  ScriptedServer server_{Embed};
  TestDatabase database_;
  Links truth_;
};

TEST_F(EncoderTest, NamesMatchAcrossAlphabetsAndEachIsEmbeddedOnce) {
  OrThrow(database_->Align());
  EXPECT_THAT(database_.Accepted(), IsEmpty());
  EXPECT_EQ(Use(server_, "babel"), (ModelUsage{"babel", 4, 12, ""}));
  EXPECT_THAT(server_.TakeRequests(), Each(StartsWith("POST /v1/embeddings ")));
  for (const auto& [source, target] : truth_) {
    EXPECT_EQ(OrThrow(database_->Get("source", source, 1)).matches.at(0).id, target);
  }
  OrThrow(database_->Rebuild());
  EXPECT_THAT(server_.TakeRequests(), IsEmpty());

  database_.Add("source", {}, {{"s7", "Zed"}});
  Use(server_, "babel");
  EXPECT_THAT(server_.TakeRequests(), testing::ElementsAre(HasSubstr(R"("input":["Zed; )")));
  OrThrow(database_->Apply("source", MakeWrite({}, {}, Rows{{"s0", "knows", "Bare_Entity"}})));
  EXPECT_FALSE(database_->Get("source", "Bare_Entity").ok());  // Its vector does not keep it.
}

TEST_F(EncoderTest, VectorsOfTwoModelsNeverMix) {
  Use(server_, "babel");
  EXPECT_THAT(GiveAVector().error().message, HasSubstr("come from babel"));
  ScriptedServer dying([calls = 0](const std::string& request) mutable {
    return ++calls == 1 ? Embed(request) : Http(404, "");
  });
  EXPECT_THAT(Use(dying, "other").problem, HasSubstr("404"));
  EXPECT_FALSE(OrThrow(database_->Explain("source", "s1", "t1"))[0].name_vector_cosine);
  server_.TakeRequests();
  EXPECT_EQ(Use(server_, "other").problem, "");
  EXPECT_THAT(server_.TakeRequests(), SizeIs(3));
  EXPECT_TRUE(OrThrow(database_->Explain("source", "s1", "t1"))[0].name_vector_cosine);
}

TEST_F(EncoderTest, RejectedNamesAreLeftOutButAServerThatRejectsAllIsGivenUp) {
  for (const int status : {400, 500}) {
    const std::string model = StrCat("babel", status);
    const auto rejection = [&] { return Http(status, "", "x-should-retry: false\r\n"); };
    ScriptedServer broken([&](const std::string& /*request*/) { return rejection(); });
    EXPECT_EQ(Use(broken, model).problem, StrCat("127.0.0.1 answered ", status));
    EXPECT_THAT(broken.TakeRequests(), SizeIs(2));

    database_.Add("target", {}, {{"t5", "Poison"}}, kLater);
    ScriptedServer picky([&](const std::string& request) {
      return request.find("Poison") == std::string::npos ? Embed(request) : rejection();
    });
    EXPECT_THAT(Use(picky, model).problem, HasSubstr("1; the first is that of target t5: 127"));
    EXPECT_EQ(Use(server_, model).problem, "");
    EXPECT_THAT(server_.TakeRequests(),
                testing::ElementsAre(testing::ContainsRegex(R"(\["Poison; [a-z]+"\])")));
  }
}

TEST_F(EncoderTest, CancellingKeepsTheVectorsThatWerePaidFor) {
  std::stop_source stop;
  database_.Reopen(
      {.models = {.embed = {server_.url(), "babel"}}, .on_progress = [&](const Progress& progress) {
         if (progress.done > 0) stop.request_stop();
       }});
  EXPECT_EQ(database_->Align(stop.get_token()).error().code, ErrorCode::kCancelled);
  EXPECT_EQ(OrThrow(database_->GetStatus()).embed, (ModelUsage{"babel", 1, 3, ""}));
  EXPECT_EQ(Use(server_, "babel").calls, 4);
}

TEST_F(EncoderTest, BadVectorsAreRefusedAndGivenOnesKept) {
  for (const auto& [right, wrong] : Names{{R"("index":1,)", R"("index":0,)"},
                                          {"[0,", "["},
                                          {"[0,", "[null,"},
                                          {"[0,", "[1e300,"}}) {
    const auto spoil = [from = right, to = wrong](const std::string& request) {
      std::string reply = Embed(request);
      return reply.replace(reply.find(from), from.size(), to);
    };
    EXPECT_THAT(Use(ScriptedServer(spoil), "babel").problem, HasSubstr("one vector of one size"));
  }
  OrThrow(GiveAVector());
  EXPECT_THAT(Use(server_, "babel").problem, HasSubstr("from a file"));
  EXPECT_THAT(server_.TakeRequests(), IsEmpty());
}

}  // namespace
}  // namespace hydrastore::test
