#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <string>
#include <vector>

#include "tests/support/generated_pair.h"

// Settings, and the calls by which a person checks an alignment.
namespace hydrastore::test {
namespace {

using Reason = Unmatched::Reason;
using testing::ElementsAre;
using testing::IsEmpty;

class Audit : public testing::Test {
 protected:
  Audit() {
    std::size_t row = 0;  // So that some links are in doubt.
    std::erase_if(pair_.source, [&](const Row& /*row*/) { return ++row % 2 == 0; });
    pair_.LoadInto(database_);
  }

  void SetMinimum(double minimum, const char* graph = "source") {
    OrThrow(database_->Configure(graph, {.min_confidence = minimum}, kNow));
  }

  std::vector<Question> Review(ReviewOptions options = {}) {
    return OrThrow(database_->Review("source", "target", options));
  }

  void Answer(const Question& question, Verdict verdict) {
    const Explanation& why = question.evidence;
    const std::vector<Judgement> one = {
        {why.source.id, why.target.id, verdict, "", question.basis()}};
    OrThrow(database_->Judge("source", "target", one, kNow));
  }

  GraphStatus Source() { return OrThrow(database_->GetStatus()).graphs.at(1); }

  GeneratedPair pair_{400, 5};
  TestDatabase database_;
};

TEST_F(Audit, EveryQueryFollowsTheMinimumConfidence) {
  const LinkSet usual = AcceptedIn(*database_);
  for (const double minimum : {0.99, 0.2, 0.62}) {
    SetMinimum(minimum);
    database_.Reopen();
    const LinkSet links = AcceptedIn(*database_);
    EXPECT_EQ(links.size() <=> usual.size(), 0.62 <=> minimum);
    EXPECT_EQ(Replay(*database_), links);
    EXPECT_EQ(database_.Accepted("target", "source").size(), links.size());
    for (const auto& [source, target, confidence, accepted] : database_.Ranked()) {
      if (minimum > 0.5) {
        EXPECT_EQ(accepted, confidence >= minimum - 1e-6) << source;
      }
      if (!accepted) continue;
      EXPECT_EQ(OrThrow(database_->Get("target", target)).matches.at(0).id, source);
    }
    EXPECT_THAT(OrThrow(database_->Verify()), IsEmpty());
  }
}

TEST_F(Audit, TheReferencesSettingsGoToAllGraphsAndOutliveARebuild) {
  SetMinimum(0.99, "target");
  database_.Add("third", pair_.source);
  SetMinimum(0.7);
  OrThrow(database_->Rebuild());
  std::vector<double> minimums;
  for (const GraphStatus& graph : OrThrow(database_->GetStatus()).graphs) {
    minimums.push_back(graph.settings.min_confidence);
  }
  EXPECT_THAT(minimums, ElementsAre(0.99, 0.7, 0.99));
  EXPECT_LT(database_.Accepted("third").size(), database_.Accepted().size());
}

TEST_F(Audit, AGuestCanConfigure) {
  Database guest = OrThrow(Database::Open(database_.path(), {.access = Access::kGuest}));
  OrThrow(guest.Configure("source", {.min_confidence = 0.8, .same_ids = true}));
  EXPECT_EQ(Source().settings, (Settings{0.8, true}));
}

TEST_F(Audit, RefusesWhatMakesNoSense) {
  for (const double minimum : {0.0, -1.0, 1.01, std::nan("")}) {
    EXPECT_EQ(database_->Configure("source", {.min_confidence = minimum}).error().code,
              ErrorCode::kInvalidArgument);
  }
  EXPECT_FALSE(database_->Configure("nowhere", {.same_ids = true}).ok());
  EXPECT_FALSE(database_->Review("source", "source").ok());
  const std::vector<Judgement> loner = {{"a", "", Verdict::kNoCounterpart, "", Basis::kSample}};
  EXPECT_FALSE(database_->Judge("source", "target", loner).ok());
}

TEST_F(Audit, EachEntityIsLinkedOrListedAsUnmatched) {
  for (const auto& [from, to] : {std::pair("source", "target"), {"target", "source"}}) {
    std::vector<std::string> expected;
    OrThrow(database_->Export(from, to, 0, [&](const Alignment& entity) {
      if (entity.matches.empty()) expected.push_back(entity.id);
    }));
    std::vector<std::string> listed;
    OrThrow(database_->ListUnmatched(
        from, to, [&](const Unmatched& why) { listed.push_back(why.entity.id); }));
    EXPECT_THAT(listed, testing::Not(IsEmpty()));
    EXPECT_EQ(listed, expected);
  }
}

TEST_F(Audit, ReviewAsksWhatIsInDoubtAndNeverTwice) {
  const std::vector<Question> questions = Review({.limit = 5});
  ASSERT_EQ(questions.size(), 5U);
  LinkSet asked;
  for (const Question& question : questions) {
    const Explanation& why = question.evidence;
    EXPECT_NEAR(why.confidence, 0.5, 0.4);
    EXPECT_THAT(why.terms, testing::Not(IsEmpty()));
    asked.emplace(why.source.id, why.target.id);
    Answer(question,
           pair_.truth.at(why.source.id) == why.target.id ? Verdict::kSame : Verdict::kDifferent);
  }
  for (const auto& [kind, why] : Review({.limit = 1000})) {
    EXPECT_FALSE(asked.contains({why.source.id, why.target.id}));
  }
}

TEST_F(Audit, AWrongSeedAmongManyComesUpUntilItIsConfirmed) {
  Links seeds;
  for (const auto& [source, target] : database_.Accepted()) {
    if (seeds.size() < 100 && pair_.truth.at(source) == target) seeds[source] = target;
  }
  std::swap(seeds.begin()->second, seeds.rbegin()->second);
  database_.Judge(seeds);
  const auto doubted = [&] {
    std::vector<Question> all = Review();
    std::erase_if(all,
                  [](const Question& each) { return each.kind != Question::Kind::kDoubtfulSeed; });
    return all;
  };
  const std::vector<Question> wrong = doubted();
  ASSERT_EQ(wrong.size(), 2U);
  for (const auto& [kind, why] : wrong) EXPECT_NE(pair_.truth.at(why.source.id), why.target.id);
  Answer(wrong[0], Verdict::kSame);
  EXPECT_EQ(doubted().size(), 1U);
}

TEST_F(Audit, OnlyVerdictsOnASampleCountTowardsPrecision) {
  Answer(Review().at(0), Verdict::kDifferent);
  const LinkSet links = AcceptedIn(*database_);
  const std::vector<Question> sample = Review({.limit = 4, .sample = true});
  for (const Question& question : sample) {
    EXPECT_TRUE(links.contains({question.evidence.source.id, question.evidence.target.id}));
    Answer(question, Verdict::kSame);
  }
  const auto counts = [&] {
    return std::pair<int, int>(Source().sampled_right, Source().sampled_wrong);
  };
  EXPECT_EQ(counts(), std::pair(4, 0));

  const auto link = [&](int at) {
    return Links{{sample[at].evidence.source.id, sample[at].evidence.target.id}};
  };
  database_.Judge(link(0), Verdict::kDifferent);
  EXPECT_EQ(counts(), std::pair(3, 1));
  database_.Judge(link(1), Verdict::kForget);
  EXPECT_EQ(counts(), std::pair(2, 1));
  Write removal;
  OrThrow(removal.RemoveEntity(sample[2].evidence.target.id));
  OrThrow(database_->Apply("target", std::move(removal), kNow));
  EXPECT_EQ(counts(), std::pair(1, 1));
  OrThrow(database_->RemoveGraph("source", kNow));
  database_.Add("source", pair_.source);
  EXPECT_EQ(counts(), std::pair(0, 0));
}

TEST(Reasons, SayWhyThereIsNoLink) {
  TestDatabase database;
  database.Add("target", {},
               {{"t1", "Marit Oskeland"}, {"t2", "Tobiah Wrenfeld"}, {"t3", "Selka Dunmarrow"}});
  database.Add("source", {},
               {{"s1", "Marit Oskeland"},
                {"s2", "Marit Oskeland"},
                {"s3", "Jorunn Wrenfeld"},
                {"s4", "Quixby"},
                {"s5", "Selka Dunmarrow"}});
  database.Judge({{"s1", "t1"}});
  database.Judge({{"s5", ""}}, Verdict::kNoCounterpart);
  using Why = std::tuple<std::string, Reason, std::string, std::string>;
  std::vector<Why> all;
  OrThrow(database->ListUnmatched("source", "target", [&](const Unmatched& why) {
    all.emplace_back(why.entity.id, why.reason, why.candidate.id, why.winner.id);
  }));
  EXPECT_THAT(
      all, ElementsAre(Why("s2", Reason::kLost, "t1", "s1"), Why("s3", Reason::kTooWeak, "t2", ""),
                       Why("s4", Reason::kNoCandidate, "", ""),
                       Why("s5", Reason::kJudgedAlone, "", "")));
}

TEST(SameIds, LinkWhatIsThereAndWhatComesUntilTheyAreSwitchedOff) {
  TestDatabase database;
  database.Add("target", {{"7", "near", "8"}, {"10", "near", "11"}});
  database.Add("source", {{"7", "by", "9"}, {"12", "by", "13"}});
  EXPECT_DOUBLE_EQ(OrThrow(database->Assess("source", "target")).equal_ids, 0.25);
  const auto has = [&](const char* id) { return AcceptedIn(*database).contains({id, id}); };
  EXPECT_FALSE(has("7"));

  OrThrow(database->Configure("source", {.same_ids = true}, kNow));
  database.Add("source", {{"10", "by", "14"}});
  database.Add("target", {{"13", "near", "15"}});
  EXPECT_TRUE(has("7") && has("10") && has("13"));
  EXPECT_EQ(OrThrow(database->Explain("source", "7")).at(0).outcome, Outcome::kSameId);
  database.Judge({{"10", "10"}}, Verdict::kDifferent);
  EXPECT_FALSE(has("10"));

  OrThrow(database->Configure("source", {.same_ids = false}, kNow));
  EXPECT_THAT(database.Accepted(), IsEmpty());
  EXPECT_THAT(Replay(*database), IsEmpty());
}

}  // namespace
}  // namespace hydrastore::test
