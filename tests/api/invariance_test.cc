#include <gmock/gmock.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "tests/support/generated_pair.h"

// What must not matter to an alignment, or matter little.
namespace hydrastore::test {
namespace {

// With so few facts that some links are in doubt, or nothing could be seen to move.
GeneratedPair Sparse(unsigned seed) {
  GeneratedPair pair(1500, seed);
  std::size_t row = 0;
  std::erase_if(pair.source, [&](const Row& /*row*/) { return ++row % 2 == 0; });
  std::erase_if(pair.target, [&](const Row& /*row*/) { return ++row % 4 == 0; });
  return pair;
}

Ranking Align(const GeneratedPair& pair, const Links& seeds = {}) {
  TestDatabase database;
  pair.LoadInto(database, kLater);
  database.Judge(seeds);
  return database.Ranked();
}

LinkSet Accepted(const Ranking& ranking) {
  LinkSet links;
  for (const auto& [source, target, confidence, accepted] : ranking) {
    if (accepted) links.emplace(source, target);
  }
  return links;
}

double Agreement(const LinkSet& a, const LinkSet& b) {
  const auto shared = std::ranges::count_if(a, [&](const auto& link) { return b.contains(link); });
  return 2 * static_cast<double>(shared) / static_cast<double>(a.size() + b.size());
}

// Over the sources that are no seeds.
double HitsAt1(const Ranking& ranking, const Links& truth, const Links& seeds) {
  Links first;
  for (const auto& [source, target, confidence, accepted] : ranking) first.emplace(source, target);
  const auto hits = std::ranges::count_if(truth, [&](const auto& link) {
    return !seeds.contains(link.first) && first[link.first] == link.second;
  });
  return static_cast<double>(hits) / static_cast<double>(truth.size() - seeds.size());
}

Links EveryNth(const Links& links, std::size_t step) {
  Links some;
  std::size_t at = 0;
  std::ranges::copy_if(links, std::inserter(some, some.end()),
                       [&](const auto& /*link*/) { return at++ % step == 0; });
  return some;
}

class Invariance : public testing::Test {
 protected:
  void SetUp() override {
    const double recall =
        static_cast<double>(plain_.size()) / static_cast<double>(pair_.truth.size());
    ASSERT_THAT(recall, testing::AllOf(testing::Gt(0.7), testing::Lt(0.97)));
  }

  GeneratedPair pair_ = Sparse(21);
  const Ranking ranking_ = Align(pair_);
  const LinkSet plain_ = Accepted(ranking_);
};

TEST_F(Invariance, ReversingEveryRelationOfOneSide) {
  for (Row& row : pair_.source) std::swap(row.head, row.tail);
  EXPECT_GT(Agreement(Accepted(Align(pair_)), plain_), 0.99);
}

TEST_F(Invariance, SwappingSourceAndTarget) {
  std::swap(pair_.source, pair_.target);
  LinkSet mirrored;
  for (const auto& [target, source] : Accepted(Align(pair_))) mirrored.emplace(source, target);
  EXPECT_GT(Agreement(mirrored, plain_), 0.98);
}

TEST_F(Invariance, AddingAsManyUnrelatedEntitiesToBothSides) {
  const auto add = [](Rows& rows, const Rows& strangers) {
    for (Row row : strangers) {
      row.head += "0000";
      row.tail += "0000";
      rows.push_back(std::move(row));
    }
  };
  add(pair_.source, Sparse(22).source);
  add(pair_.target, Sparse(23).target);
  LinkSet links = Accepted(Align(pair_));
  // The strangers are of the same years and relations, so some have the same dates by chance.
  const auto of_strangers = std::erase_if(links, [](const auto& link) {
    return link.first.ends_with("0000") && link.second.ends_with("0000");
  });
  EXPECT_LT(of_strangers, pair_.truth.size() / 8);
  EXPECT_GT(Agreement(links, plain_), 0.98);
}

TEST_F(Invariance, CorrectSeedsLowerNoCorrectLink) {
  // Seeds move the statistics, and with those every doubtful pair a little.
  constexpr double kTolerance = 0.1;
  for (const std::size_t step : {5000, 200, 10}) {
    std::map<std::pair<std::string, std::string>, double> seeded;
    for (const auto& [source, target, confidence, accepted] :
         Align(pair_, EveryNth(pair_.truth, step))) {
      seeded[{source, target}] = confidence;
    }
    for (const auto& [source, target, confidence, accepted] : ranking_) {
      if (!accepted || pair_.truth.at(source) != target) continue;
      EXPECT_GE((seeded[{source, target}]), confidence - kTolerance)
          << source << ", seeds 1 in " << step;
    }
  }
}

TEST_F(Invariance, AFifthOfTheSeedsBeingWrong) {
  const Links seeds = EveryNth(pair_.truth, 5);
  Links spoilt = seeds;
  const Links wrong = EveryNth(seeds, 5);
  // Each takes the counterpart of the entity after it, which is no seed.
  for (const auto& [source, target] : wrong)
    spoilt[source] = std::next(pair_.truth.find(source))->second;
  Links spared = pair_.truth;
  for (const auto& [source, target] : wrong)
    spared.erase(std::next(pair_.truth.find(source))->first);
  EXPECT_GE(HitsAt1(Align(pair_, spoilt), spared, seeds),
            HitsAt1(Align(pair_, seeds), spared, seeds) - 0.03);
}

// One body with so many members, each for a time of their own.
AlignReport AlignMembers(int members) {
  Rows source;
  Rows target;
  const auto day = [](int number) {
    return std::to_string(1900 + number / 180) + "-0" + std::to_string(1 + number / 20 % 9) + '-' +
           std::to_string(10 + number % 20);
  };
  for (int member = 0; member < members; ++member) {
    const std::string start = day(member % 10'000);
    const std::string end = day(member % 10'000 + 200 + member / 10'000 * 97);
    source.push_back({'s' + std::to_string(member), "member", "s999999", start, end});
    target.push_back({'t' + std::to_string(member + 7), "in", "t1", start, end});
  }
  TestDatabase database;
  database.Add("target", target, {}, kLater);
  database.Add("source", source, {}, kLater);
  const AlignReport work = OrThrow(database->Rebuild({.dense = false}));
  const Links links = database.Accepted();
  const auto right = std::ranges::count_if(links, [](const auto& link) {
    return std::stoi(link.first.substr(1)) + 7 == std::stoi(link.second.substr(1));
  });
  EXPECT_EQ(right, members);
  return work;
}

TEST(Hub, OfAnySizeIsAlignedInLinearWork) {
  AlignMembers(10);
  const AlignReport small = AlignMembers(20'000);
  const AlignReport large = AlignMembers(200'000);
  EXPECT_LT(large.visits, 15 * small.visits);
  // A search stops at its budget. Walking the hub once for each member would take 200,000 steps.
  EXPECT_LT(large.steps, 400 * large.visits);
}

}  // namespace
}  // namespace hydrastore::test
