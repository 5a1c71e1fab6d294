#include "align/survey.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "align/evidence/weigher.h"
#include "align/random.h"

namespace hydrastore::align {
namespace {

// Until this many entities say otherwise, the graphs are taken to overlap: that is why they are
// being aligned.
constexpr double kPriorEntities = 10;
constexpr float kPriorLooseShare = 0.05F;

// The share of a side's entities that have no counterpart. Only those with several matched
// neighbours can tell, since the rest may just not have been found yet.
float LooseShare(const World& world, Side side) {
  constexpr float kTellingReach = 3;
  double telling = kPriorEntities;
  double loose = kPriorEntities * kPriorLooseShare;
  for (EntityId entity = 0; entity < world.entities.size(side); ++entity) {
    const Standing& standing = world.beliefs.standing(side, entity);
    if (standing.reach <= kTellingReach) continue;
    telling += 1;
    loose += 1 - standing.matched;
  }
  return static_cast<float>(loose / telling);
}

float SmallerGraph(const World& world) {
  return static_cast<float>(
      std::min(world.entities.described(kSource), world.entities.described(kTarget)));
}

// The beliefs are hopeful, so each counts by its square.
float OverlapShare(const World& world, Batcher& batcher) {
  double found = kPriorEntities;
  batcher.ForEach(batcher.All(kSource), [&](Batch sources) {
    for (const EntityId source : sources) {
      const float belief = world.beliefs.standing(kSource, source).guesses[0].probability;
      if (belief > 0 && !world.entities.IsLiteral(kSource, source)) found += belief * belief;
    }
  });
  return std::min(1.F, static_cast<float>(found / (SmallerGraph(world) + kPriorEntities)));
}

std::vector<store::RolePair> CountKinds(const World& world, Batcher& batcher) {
  using Kinds = std::span<const Kind>;
  const auto kinds_of = [&](Side side, EntityId entity) {
    return world.entities.node(side, entity).kinds();
  };
  constexpr std::size_t kMaxSample = 20'000;
  std::map<std::pair<Kind, Kind>, float> together;
  std::array<std::map<Kind, float>, 2> matched;
  batcher.Map(
      EvenSample(ConfidentSources(world), kMaxSample),
      [&](unsigned /*worker*/, EntityId source) {
        const EntityId target = ConfidentMatch(world.beliefs.standing(kSource, source));
        return std::pair(kinds_of(kSource, source), kinds_of(kTarget, target));
      },
      [&](EntityId /*source*/, std::pair<Kinds, Kinds> kinds) {
        for (const Kind ours : kinds.first) {
          for (const Kind theirs : kinds.second) ++together[{ours, theirs}];
        }
        if (kinds.first.empty() || kinds.second.empty()) return;
        for (const Kind ours : kinds.first) ++matched[kSource][ours];
        for (const Kind theirs : kinds.second) ++matched[kTarget][theirs];
      });
  std::vector<store::RolePair> cells;
  if (together.empty()) return cells;
  for (const auto& [kinds, count] : together) cells.push_back({kinds.first, kinds.second, count});

  // The two margins multiply to the number of pairs that chance would give. Each is between the
  // kind's share of the graph and of the matches, so one that has yet to be matched is not held
  // back.
  for (const Side side : kSides) {
    std::map<Kind, float> counts;
    float all = 0;
    batcher.Map(
        EvenSample(batcher.All(side), kMaxSample),
        [&](unsigned /*worker*/, EntityId entity) { return kinds_of(side, entity); },
        [&](EntityId /*entity*/, Kinds kinds) {
          for (const Kind kind : kinds) ++counts[kind];
          if (!kinds.empty()) ++all;
        });
    for (const auto& [kind, count] : counts) {
      cells.push_back({side == kSource ? kind : kNoKind, side == kTarget ? kind : kNoKind,
                       std::sqrt(count / all * matched[side][kind])});
    }
  }
  return cells;
}

// The terms of a source's likely match, or all 0. Equal names make a pair likely too, or an
// objection that always holds would prove itself.
Terms MeasureMatch(const World& world, Weigher& weigher, EntityId source) {
  const EntityId leader = Leader(world, source);
  if (leader == kNoEntity || world.entities.IsLiteral(kSource, source)) return {};
  const bool confident = ConfidentMatch(world.beliefs.standing(kSource, source)) == leader;
  if (!confident && world.entities.label(kSource, source).names.empty()) return {};
  weigher.Focus(source);
  const Terms terms = weigher.Measure(leader);
  return confident || terms[kNamesEqual] > 0 ? terms : Terms();
}

// An objection weighs the log of the share of matches that show it. Its force is that, as a part
// of what it weighs where the share is as small as usual.
std::vector<float> Forces(const World& world, Batcher& batcher, float overlap) {
  constexpr std::size_t kMaxSample = 4000;
  constexpr float kPriorMatches = 20;
  constexpr float kExcused = 2;  // So that no pair excuses itself.
  constexpr float kLeastForce = 0.05F;
  const std::vector<EntityId> sample = EvenSample(batcher.All(kSource), kMaxSample);
  std::vector<Weigher> weighers(batcher.pool().size(), Weigher(world));
  Terms matches_with{};
  batcher.Map(
      sample,
      [&](unsigned worker, EntityId source) {
        return MeasureMatch(world, weighers[worker], source);
      },
      [&](EntityId /*source*/, const Terms& terms) {
        for (std::size_t term = 0; term < kTermCount; ++term)
          matches_with[term] += terms[term] != 0 ? 1.F : 0;
      });

  // Where little has been matched, the matches may be the look-alikes themselves. So what is
  // unmatched counts as if its names would have agreed.
  const float unmatched = SmallerGraph(world) * (1 - overlap) * static_cast<float>(sample.size()) /
                          std::max(1.F, static_cast<float>(world.entities.size(kSource)));
  std::vector<float> forces;
  for (std::size_t term = kFirstObjection; term < kTermCount; ++term) {
    const bool of_dates = term == kOtherEra || term == kNoYearInCommon;
    const float matches = matches_with[of_dates ? kBothDated : kBothNamed] + kPriorMatches +
                          (term < kOtherEra ? unmatched : 0);
    const float usual = term == kNoYearInCommon ? 0.25F : 0.02F;
    const float share = std::max((matches_with[term] - kExcused) / matches, usual);
    forces.push_back(std::max(kLeastForce, std::log(share) / std::log(usual)));
  }
  return forces;
}

}  // namespace

void Survey(const World& world, Batcher& batcher, store::Generation& generation) {
  if (generation.number > 1) {  // Or no pair has been weighed.
    generation.loose = {LooseShare(world, kSource), LooseShare(world, kTarget)};
    generation.overlap = OverlapShare(world, batcher);
    generation.kinds = CountKinds(world, batcher);
  } else {
    generation.loose = {kPriorLooseShare, kPriorLooseShare};
  }
  generation.forces = Forces(world, batcher, generation.overlap);
}

}  // namespace hydrastore::align
