#include <gmock/gmock.h>

#include <map>

#include "align/encode/encoder.h"
#include "align/encode/skip_gram.h"

namespace hydrastore::align {
namespace {

constexpr WalkToken kRole = 1000;

// The role of a step is kRole and the place that it leads to.
WalkGraph Graph(const std::vector<std::vector<WalkToken>>& neighbours) {
  WalkGraph graph;
  for (const std::vector<WalkToken>& places : neighbours) {
    std::vector<WalkGraph::Step> steps;
    steps.reserve(places.size());
    for (const WalkToken place : places) steps.push_back({place, kRole + place});
    graph.AddPlace(steps);
  }
  return graph;
}

TEST(Walks, FavourPlacesTwoHopsAwayAndNeverTurnBack) {
  // From 0 by way of 1, the place 2 is next to 0, and 3 is two hops from it.
  const WalkGraph graph = Graph({{1, 2}, {0, 2, 3}, {0, 1}, {1}});
  Random random(1);
  std::map<WalkToken, double> thirds;
  for (int count = 0; count < 20'000; ++count) {
    std::vector<WalkToken> walk;
    graph.Walk(0, 2, random, walk);
    if (walk.at(2) == 1) ++thirds[walk.at(4)];
  }
  EXPECT_FALSE(thirds.contains(0));
  EXPECT_NEAR(thirds[3] / (thirds[2] + thirds[3]), WalkGraph::kBeta, 0.015);
}

TEST(Walks, AreLabelledAndStopAtADeadEnd) {
  Random random(2);
  std::vector<WalkToken> walk;
  Graph({{1}, {0, 2}, {1, 1}}).Walk(0, 9, random, walk);
  EXPECT_THAT(walk, testing::ElementsAre(0, kRole + 1, 1, kRole + 2, 2));
}

TEST(SkipGram, PutsThePlacesOfOneCommunityTogetherOnAnyNumberOfThreads) {
  std::vector<std::vector<WalkToken>> neighbours(400);
  for (WalkToken place = 0; place < 400; ++place) {
    for (WalkToken other = place / 10 * 10; other < place / 10 * 10 + 10; ++other) {
      if (other != place) neighbours[place].push_back(other);
    }
  }
  const WalkGraph graph = Graph(neighbours);
  std::vector<WalkToken> starts(20'000);
  for (WalkToken at = 0; at < starts.size(); ++at) starts[at] = at * 37 % 400;
  WorkerPool one(1);
  WorkerPool three(3);
  std::vector<TokenRow> rows = SkipGram(graph, kRole + 400, starts, one);
  EXPECT_TRUE(rows == SkipGram(graph, kRole + 400, starts, three));
  for (TokenRow& row : rows) Normalise(row);
  for (WalkToken place = 0; place < 390; place += 10) {
    EXPECT_GT(Dot(rows[place], rows[place + 5]), Dot(rows[place], rows[place + 15]));
  }
}

TEST(ActiveTimes, AreTheDistinctEndsAtEachGranularity) {
  const std::vector<Fact> facts = {{0, 0, Date(2010, 7, 1), Date(2013, 7)},
                                   {0, 0, Date(2013), Date()},
                                   {0, 0, Date(), Date()},
                                   {0, 0, Date(1000), Date(2000)}};
  const auto [years, months, days] = ActiveTimes(facts);
  EXPECT_THAT(years, testing::ElementsAre(-10, 0, 0.1F, 0.13F));
  EXPECT_THAT(months, testing::ElementsAre(0.105F, 0.135F));
  EXPECT_THAT(days, testing::ElementsAre(0.105F));
}

}  // namespace
}  // namespace hydrastore::align
