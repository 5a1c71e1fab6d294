#include "align/fuse/competition.h"

#include <gtest/gtest.h>

#include <cmath>
#include <map>

#include "tests/support/temp_dir.h"

namespace hydrastore::align {
namespace {

class Competing : public testing::Test {
 protected:
  Competing() {
    for (const Side side : kSides) beliefs.Grow(side, 4);
  }

  void Offer(EntityId source, const std::map<EntityId, double>& odds) {
    std::vector<Candidate> candidates;
    candidates.reserve(odds.size());
    for (const auto& [target, value] : odds) {
      candidates.push_back({target, static_cast<float>(std::log(value)), 0, 0});
    }
    competition.Replace(0, source, candidates);
    competition.Deliver();
    agenda.to_bid.Insert(source);
    for (int bid = 0; bid < 20; ++bid) competition.Bid(agenda.to_bid.Take(), Bidding::kFull, loose);
    competition.AllowForTrades(agenda.to_share[kSource].Take());
  }

  double Probability(EntityId source, EntityId target) {
    return std::ranges::find(beliefs.candidates(source), target, &Candidate::target)->probability;
  }

  float loose = 0;
  test::TempDir folder;
  store::Store store{folder.path(), Access::kCreate};
  store::View view = store.Latest();
  Beliefs beliefs{view, {1}};
  Agenda agenda;
  WorkerPool pool{1};
  Competition competition{beliefs, agenda, pool};
};

TEST_F(Competing, WithoutALoopGivesTheExactProbabilities) {
  Offer(0, {{0, 8}, {1, 2}});
  Offer(1, {{0, 4}});
  // The matchings weigh 1 (none), 8, 2, 4, and 2 * 4 (both sources matched).
  EXPECT_NEAR(Probability(0, 0), 8 / 23.0, 0.01);
  EXPECT_NEAR(Probability(0, 1), 10 / 23.0, 0.01);
  EXPECT_NEAR(Probability(1, 0), 12 / 23.0, 0.01);
}

TEST_F(Competing, TwoSourcesThatCouldTradeKeepTheirTrueOdds) {
  Offer(0, {{0, 3e6}, {1, 1e6}});
  Offer(1, {{0, 1e6}, {1, 1e6}});
  EXPECT_NEAR(Probability(0, 0), 0.75, 0.02);
  EXPECT_NEAR(Probability(1, 1), 0.75, 0.02);
}

TEST_F(Competing, HugeOddsDoNotCancel) {
  Offer(0, {{0, 3e30}});
  Offer(1, {{0, 1e30}});
  EXPECT_NEAR(Probability(0, 0), 0.75, 0.01);
  EXPECT_NEAR(Probability(1, 0), 0.25, 0.01);
}

TEST_F(Competing, AmongLooseEndsATakenTargetOutranksAStranger) {
  loose = 0.7F;
  Offer(0, {{0, 1e9}});
  Offer(1, {{0, 1e3}, {1, 0.005}});
  EXPECT_GT(Probability(1, 0), Probability(1, 1));
  EXPECT_LT(Probability(1, 0), 0.05);
  EXPECT_GT(Probability(0, 0), 0.99);
}

TEST_F(Competing, AWithdrawnClaimFreesItsTarget) {
  Offer(0, {{0, 9}});
  Offer(1, {{0, 1e20}});
  EXPECT_LT(Probability(0, 0), 1e-6);
  Offer(1, {});
  EXPECT_NEAR(Probability(0, 0), 0.9, 1e-6);
}

}  // namespace
}  // namespace hydrastore::align
