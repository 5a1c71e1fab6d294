// Language models, played by scripts on loopback.

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>
#include <gmock/gmock.h>

#include <chrono>
#include <future>
#include <random>

#include "tests/support/foreign_names.h"
#include "tests/support/generated_pair.h"
#include "tests/support/scripted_server.h"

namespace hydrastore::test {
namespace {

using namespace std::chrono_literals;
using absl::StrCat;
using testing::AllOf;
using testing::Contains;
using testing::Each;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;
using testing::StartsWith;
using Script = ScriptedServer::Script;

constexpr std::uint64_t kTokensOfAReply = 107;

std::string Chat(const std::string& content, const char* finish = "stop") {
  return Http(200,
              StrCat(R"({"choices":[{"finish_reason":")", finish, R"(","message":{"content":")",
                     content, R"("}}],"usage":{"prompt_tokens":100,"completion_tokens":7}})"));
}

std::string Choice(std::size_t number) { return StrCat(R"({\"choice\":)", number, "}"); }

// The first name of the subject, and then of each candidate.
std::vector<std::string> NamesIn(const std::string& request) {
  std::vector<std::string> names = absl::StrSplit(request, R"(\"names\":[)");
  names.erase(names.begin());
  for (std::string& name : names) name = name.substr(2, name.find('\\', 2) - 2);
  return names;
}

bool IsTaboo(const std::string& request) {
  const std::vector<std::string> names = NamesIn(request);
  return !names.empty() && names[0] < "c";
}

// The generated graphs with few facts, so that many sources are in doubt. Their names tell the
// engine nothing, but a model may know who is who.
class ModelsTest : public testing::Test {
 protected:
  ModelsTest() {
    std::mt19937 random(1);
    std::erase_if(pair_.target, [&](const Row& /*row*/) { return random() % 3 > 0; });
    Names theirs;
    for (const auto& [source, target] : pair_.truth) {
      names_.emplace_back(source, RandomName(random));
      theirs.emplace_back(target, Foreign(names_.back().second));
      who_[names_.back().second] = theirs.back().second;
    }
    database_.Add("target", pair_.target, theirs, kLater);
    database_.Add("source", pair_.source, names_, kLater);
    database_.Judge({pair_.truth.begin(), std::next(pair_.truth.begin(), 40)}, Verdict::kSame,
                    kLater);
    OrThrow(database_->Align());
    local_ = database_.Ranked();
  }

  [[nodiscard]] std::size_t RightChoice(const std::string& request) const {
    const std::vector<std::string> names = NamesIn(request);
    return (std::ranges::find(names, who_.at(names[0])) - names.begin()) % names.size();
  }

  Script Expert() {
    return [this](const std::string& request) {
      if (request.find(R"("choices")") != std::string::npos) return Chat(R"({\"choices\":[1]})");
      return Chat(Choice(RightChoice(request)));
    };
  }

  // It always refuses to speak of some subjects.
  Script Prude() {
    return [expert = Expert()](const std::string& request) {
      return IsTaboo(request) ? Chat("", "content_filter") : expert(request);
    };
  }

  ModelUsage Use(const ScriptedServer& server, ModelOptions models = {}) {
    models.llm.url = server.url() + models.llm.url;
    if (models.llm.model.empty()) models.llm.model = "sage";
    database_.Reopen({.models = models});
    OrThrow(database_->Align());
    return OrThrow(database_->GetStatus()).llm;
  }

  // The first pair that has a verdict of this sign.
  Explanation WithVerdict(double sign) {
    for (const auto& [source, name] : names_) {
      for (const Match& match : OrThrow(database_->Get("source", source, 3)).matches) {
        const Explanation why = OrThrow(database_->Explain("source", source, match.id)).front();
        if (why.terms.back().name == "ModelVerdict" && why.terms.back().log_odds * sign > 0)
          return why;
      }
    }
    throw std::runtime_error("no pair has such a verdict");
  }

  GeneratedPair pair_{320, 5};
  Names names_;
  Links who_;
  TestDatabase database_;
  Ranking local_;
};

TEST_F(ModelsTest, AnExpertFindsMoreLinksAndItsVerdictsAreExplained) {
  const Links before = database_.Accepted();
  ScriptedServer server(Expert());
  const ModelUsage usage = Use(server);
  const Links after = database_.Accepted();
  EXPECT_GT(pair_.Recall(after), pair_.Recall(before) + 0.02);
  EXPECT_GT(pair_.Precision(after), pair_.Precision(before) - 0.02);
  EXPECT_EQ(Replay(*database_), AcceptedIn(*database_));
  EXPECT_THAT(OrThrow(database_->Verify()), IsEmpty());

  const std::vector<std::string> requests = server.TakeRequests();
  EXPECT_EQ(usage, (ModelUsage{"sage", requests.size(), requests.size() * kTokensOfAReply, ""}));
  EXPECT_THAT(requests,
              Each(AllOf(StartsWith("POST /v1/chat/completions "), HasSubstr(R"("model":"sage")"),
                         HasSubstr(R"("strict":true)"), Not(HasSubstr("Authorization")),
                         Not(testing::ContainsRegex("[ \"][st][0-9]+")))));
  for (const double sign : {1, -1}) {
    const Explanation why = WithVerdict(sign);
    EXPECT_THAT(why.terms.back().meaning, HasSubstr("sage"));
    double sum = 0;
    for (const EvidenceTerm& term : why.terms) sum += term.log_odds;
    EXPECT_NEAR(sum, why.log_odds, 1e-3);
  }
}

TEST_F(ModelsTest, NeitherARerunNorARebuildPaysButAChangedEntityIsAskedAgain) {
  ScriptedServer server(Expert());
  Use(server);
  const Ranking advised = database_.Ranked();
  server.TakeRequests();
  Use(server);
  OrThrow(database_->Rebuild());
  EXPECT_THAT(server.TakeRequests(), IsEmpty());
  EXPECT_EQ(database_.Ranked(), advised);

  const Explanation why = WithVerdict(1);
  who_["Aaron"] = who_.at(why.source.name);
  database_.Add("source", {}, {{why.source.id, "Aaron"}});
  EXPECT_THAT(server.TakeRequests(), IsEmpty());
  const auto last_term = [&] {
    return OrThrow(database_->Explain("source", why.source.id, why.target.id))[0].terms.back().name;
  };
  EXPECT_NE(last_term(), "ModelVerdict");
  Use(server, {.llm_all = true});
  EXPECT_THAT(server.TakeRequests(), Contains(HasSubstr(R"(\"names\":[\"Aaron)")));
  EXPECT_EQ(last_term(), "ModelVerdict");
}

TEST_F(ModelsTest, AJudgementBeatsAVerdictAndARebuildWithoutTheModelDropsThemAll) {
  ScriptedServer server(Expert());
  Use(server);
  const Explanation picked = WithVerdict(1);
  const Explanation passed_over = WithVerdict(-1);
  const Links denied = {{picked.source.id, picked.target.id}};
  const Links affirmed = {{passed_over.source.id, passed_over.target.id}};
  database_.Judge(denied, Verdict::kDifferent);
  database_.Judge(affirmed);
  Use(server);
  EXPECT_THAT(database_.Accepted(),
              AllOf(Contains(*affirmed.begin()), Not(Contains(*denied.begin()))));

  for (const Links& links : {denied, affirmed}) database_.Judge(links, Verdict::kForget);
  database_.Reopen();
  OrThrow(database_->Rebuild());
  EXPECT_EQ(database_.Ranked(), local_);
}

TEST_F(ModelsTest, AGuesserChangesNothingAndIsNotAskedBeyondTheControls) {
  ScriptedServer server([](const std::string& request) {
    if (request.find(R"("choices")") != std::string::npos) return Chat(R"({\"choices\":[]})");
    return Chat(Choice(std::hash<std::string>()(request.substr(request.find('{'))) %
                       NamesIn(request).size()));
  });
  const ModelUsage usage = Use(server);
  EXPECT_LE(usage.calls, 64);
  EXPECT_THAT(usage.problem, HasSubstr("as a guesser might"));
  EXPECT_GT(Use(server, {.llm_all = true}).calls, 200);
  EXPECT_EQ(database_.Ranked(), local_);
}

TEST_F(ModelsTest, AskingAboutEverySourceUsesAllFourOperations) {
  Rows undated;  // No time mask takes these away.
  for (const auto& [source, target] : pair_.truth) {
    for (const char* trait : {"height", "weight", "hue"}) undated.push_back({target, trait, trait});
  }
  database_.Add("target", undated);
  ScriptedServer server([expert = Expert(), layer = 0U](const std::string& request) mutable {
    const bool selects = request.find("Which candidate") != std::string::npos;
    return selects ? Chat(Choice(1 + ++layer % (NamesIn(request).size() - 1))) : expert(request);
  });
  Use(server, {.llm_all = true});
  const std::string all = absl::StrJoin(server.TakeRequests(), "");
  for (const char* task : {"Each pair has an undated fact", "Which facts of the candidate",
                           "has been taken for the subject", R"("maxItems":)"}) {
    EXPECT_NE(all.find(task), std::string::npos) << task;
  }
}

TEST_F(ModelsTest, ABudgetHoldsAndGoesToTheDoubtfulFirst) {
  ScriptedServer server(Expert());
  const ModelUsage usage = Use(server, {.llm_budget = 8000});
  EXPECT_LE(usage.tokens, 8000);
  EXPECT_GT(usage.tokens, 7000);
  EXPECT_THAT(usage.problem, HasSubstr("the budget ran out"));

  const auto doubt = [&](const std::string& request) {
    const auto named = std::ranges::find(names_, NamesIn(request)[0], &Names::value_type::second);
    const auto best =
        std::ranges::find(local_, named->first, [](auto& row) { return std::get<0>(row); });
    return std::abs(std::get<double>(*best) - 0.5);
  };
  std::vector<std::string> requests = server.TakeRequests();
  std::erase_if(requests, [&](const auto& request) { return doubt(request) == 0.5; });  // Controls.
  EXPECT_LT(doubt(requests.front()), 0.05);
  EXPECT_GT(doubt(requests.back()), doubt(requests.front()));
}

TEST_F(ModelsTest, SpeaksAnthropicsProtocolAndDropsARefusedTemperature) {
  ScriptedServer server([this](const std::string& request) {
    if (request.find("temperature") != std::string::npos) {
      return Http(400, R"({"error":{"message":"temperature is not supported"}})");
    }
    const bool many = request.find(R"("choices")") != std::string::npos;
    return Http(200, StrCat(R"({"stop_reason":"end_turn","content":[{"type":"thinking"},)",
                            R"({"type":"text","text":")",
                            many ? R"({\"choices\":[]})" : Choice(RightChoice(request)),
                            R"("}],"usage":{"input_tokens":5,"cache_read_input_tokens":3,)",
                            R"("cache_creation_input_tokens":1,"output_tokens":1}})"));
  });
  const ModelUsage usage = Use(server, {.llm = {"/v1/messages"}});
  EXPECT_EQ(usage.problem, "");
  EXPECT_EQ(usage.tokens, 10 * usage.calls);
  EXPECT_NE(database_.Ranked(), local_);
  EXPECT_THAT(server.TakeRequests(),
              AllOf(SizeIs(usage.calls + 1),
                    Each(AllOf(StartsWith("POST /v1/messages "), HasSubstr(R"("system":")"),
                               HasSubstr("anthropic-version: 2023-06-01\r\n"),
                               HasSubstr(R"("max_tokens":)"), HasSubstr(R"("output_config")")))));
}

TEST_F(ModelsTest, EachFailureIsReportedAndLeavesTheLocalAnswers) {
  ScriptedServer elsewhere(Expert());
  const std::string soon = "retry-after-ms: 1\r\n";
  const std::vector<std::tuple<std::string, std::size_t, std::string>> failures = {
      {"", 3, "no reply from 127.0.0.1"},
      {Http(500, R"({"error":{"code":500,"message":"on fire"}})", soon), 3, "500: on fire"},
      {Http(529, "", soon), 3, "answered 529"},
      {Http(503, "", "x-should-retry: false\r\n"), 1, "answered 503"},
      {Http(429, "", "Retry-After: 121\r\n"), 1, "answered 429"},
      {Http(429, R"({"error":{"code":"insufficient_quota"}})", soon), 1, "answered 429"},
      {Http(401, ""), 1, "check the key in HYDRASTORE_LLM_KEY"},
      {Http(404, R"({"error":"no such model"})"), 1, "404: no such model"},
      {Http(307, "", "Location: " + elsewhere.url() + "\r\n"), 1, "never followed"},
      {Http(400, R"({"error":{"message":"too long"}})"), 5, "400: too long"},
      {Http(200, std::string(2 << 20, ' ')), 1, "over 1 MiB"},
      {Http(200, std::string(100'000, '[')), 5, "not the JSON"},
      {Chat("It is surely the first."), 5, "not the JSON"},
      {Chat(Choice(9)), 5, "not the JSON"},
      {Chat(Choice(0), "length"), 5, "cut short"},
      {Http(200, R"({"choices":[{"finish_reason":"stop","message":{"content":null}}]})"), 5,
       "refused"},
  };
  std::string model = "sage";
  for (const auto& failure : failures) {
    const auto& [reply, calls, message] = failure;
    ScriptedServer server([&](const std::string& /*request*/) { return std::get<0>(failure); });
    model += '+';  // Whose prompts have not failed before.
    EXPECT_THAT(Use(server, {.llm = {.model = model}}).problem, HasSubstr(message));
    EXPECT_THAT(server.TakeRequests(), SizeIs(calls)) << message;
    EXPECT_EQ(database_.Ranked(), local_) << message;
  }
  EXPECT_THAT(elsewhere.TakeRequests(), IsEmpty());

  // None of that was stored as an answer, and a passing failure costs nothing.
  ScriptedServer mended([&, calls = 0](const std::string& request) mutable {
    return ++calls % 9 == 0 ? Http(429, "", soon) : Expert()(request);
  });
  EXPECT_EQ(Use(mended, {.llm = {.model = model}}).problem, "");
  EXPECT_NE(database_.Ranked(), local_);
}

TEST_F(ModelsTest, PromptsThatAlwaysFailKeepNoOtherFromItsTurn) {
  ScriptedServer server(Prude());
  const auto run = [&] {
    Use(server, {.llm_budget = 8000, .llm_all = true});
    return server.TakeRequests();
  };
  for (int round = 0; round < 4; ++round) {
    EXPECT_GT(std::ranges::count_if(run(), std::not_fn(IsTaboo)), 30) << round;
  }

  ScriptedServer broken([](const std::string& /*request*/) { return Http(400, ""); });
  Use(broken, {.llm_all = true});
  EXPECT_THAT(broken.TakeRequests(), SizeIs(testing::Le(15)));
  EXPECT_EQ(Use(ScriptedServer(Expert()), {.llm_all = true}).problem, "");
}

TEST_F(ModelsTest, TheBackgroundThreadSoonLeavesFailedPromptsAlone) {
  ScriptedServer server(Prude());
  Use(server);
  database_.Reopen({.align_in_background = true, .models = {.llm = {server.url(), "sage"}}});
  for (int write = 0;
       OrThrow(database_->GetStatus()).llm.problem.find("not asked again") == std::string::npos;
       ++write) {
    ASSERT_LT(write, 300);
    database_.Add("source", {{"newcomer", "r1", StrCat("n", write)}}, {}, kLater);
    std::this_thread::sleep_for(200ms);
  }
}

TEST_F(ModelsTest, ALaterGraphGetsItsControlsFromWhatIsLeftOfABudget) {
  const std::uint64_t of_one = Use(ScriptedServer(Expert()), {.llm = {.model = "gauge"}}).tokens;
  database_.Reopen();
  OrThrow(database_->Rebuild());
  Rows rows = pair_.source;
  for (Row& row : rows) row.relation = "greets";
  database_.Add("third", rows, names_, kLater);
  std::vector<Judgement> seeds;
  for (const auto& [source, target] : pair_.truth) {
    if (seeds.size() < 40) seeds.push_back({source, target});
  }
  OrThrow(database_->Judge("third", "target", seeds));
  ScriptedServer server(Expert());
  EXPECT_THAT(Use(server, {.llm_budget = of_one * 5 / 4}).problem, HasSubstr("the budget ran out"));
  EXPECT_THAT(server.TakeRequests(), Contains(HasSubstr("| greets |")));
}

TEST_F(ModelsTest, ASlowServerHoldsUpNeitherWritesNorReadsNorClosing) {
  std::promise<void> asked;
  std::promise<void> released;
  ScriptedServer server([&, first = true](const std::string& /*request*/) mutable {
    if (!std::exchange(first, false)) return std::string();
    asked.set_value();
    released.get_future().wait();
    return std::string();
  });
  database_.Reopen({.align_in_background = true, .models = {.llm = {server.url(), "sloth"}}});
  asked.get_future().wait();
  database_.Add("source", {{"newcomer", "r1", "s1"}});
  EXPECT_TRUE(database_->Get("source", "newcomer").ok());
  const auto start = std::chrono::steady_clock::now();
  database_.Close();
  EXPECT_LT(std::chrono::steady_clock::now() - start, 30s);

  EXPECT_THAT(Use(server, {.llm = {.timeout = 50ms}}).problem, HasSubstr("Timeout"));
  released.set_value();
}

TEST_F(ModelsTest, CancellingEndsTheWaitForAServer) {
  std::stop_source stop;
  std::promise<void> released;
  ScriptedServer server([&](const std::string& /*request*/) {
    if (stop.request_stop()) released.get_future().wait();
    return std::string();
  });
  database_.Reopen({.models = {.llm = {server.url(), "sloth"}}});
  const Result<AlignReport> outcome = database_->Align(stop.get_token());
  released.set_value();
  ASSERT_FALSE(outcome.ok());
  EXPECT_EQ(outcome.error().code, ErrorCode::kCancelled);
  EXPECT_THAT(OrThrow(database_->GetStatus()).llm.problem, IsEmpty());
}

TEST_F(ModelsTest, AGuestAsksItsOwnModelAndTheHolderStoresTheVerdicts) {
  ScriptedServer server(Expert());
  Database guest = OrThrow(Database::Open(
      database_.path(), {.access = Access::kGuest, .models = {.llm = {server.url(), "sage"}}}));
  OrThrow(guest.Align());
  EXPECT_EQ(OrThrow(database_->GetStatus()).llm.calls, server.TakeRequests().size());
  EXPECT_NE(database_.Ranked(), local_);
}

}  // namespace
}  // namespace hydrastore::test
