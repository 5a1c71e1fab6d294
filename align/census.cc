#include "align/census.h"

#include <algorithm>
#include <cmath>

#include "align/random.h"

namespace hydrastore::align {
namespace {

constexpr std::size_t kMaxSample = 40'000;
constexpr std::size_t kMaxRoles = 12;  // Of one link.

// What each kind of agreement is worth before anything has been counted, as a log ratio.
constexpr std::array<float, kDateAgreements> kPriorDateWeight = {0, 0, -1,   -0.5F, 0,
                                                                 1, 0, 1.5F, 1,     2};

std::uint64_t Mix(std::uint64_t a, std::uint64_t b) {
  return ((a << 32U | b) * 0x9E3779B97F4A7C15U) >> 32U;
}

void DistinctRoles(std::span<const Fact> facts, std::vector<Role>& roles) {
  roles.clear();
  for (const Fact& fact : facts) {
    if (std::ranges::find(roles, fact.role) == roles.end()) roles.push_back(fact.role);
    if (roles.size() == kMaxRoles) break;
  }
}

TimeClass Closest(const Fact& fact, std::span<const Fact> others) {
  const auto closeness = [](TimeClass kind) {
    return kind / kDateAgreements + kind % kDateAgreements;
  };
  TimeClass best = 0;
  PairFacts({&fact, 1}, others, [&](const Fact& a, const Fact& b) {
    if (const TimeClass kind = Classify(a, b); closeness(kind) > closeness(best)) best = kind;
  });
  return best;
}

}  // namespace

std::vector<EntityId> Census::Sample(const World& world) {
  return EvenSample(ConfidentSources(world), kMaxSample);
}

Census::RoleCounts& Census::Of(Side side, Role role) {
  if (role >= roles_[side].size()) roles_[side].resize(std::size_t{role} + 1);
  return roles_[side][role];
}

void Census::Count(const World& world, EntityId source) {
  const auto match = [&](Side side, EntityId entity) {
    return ConfidentMatch(world.beliefs.standing(side, entity));
  };
  const EntityId target = match(kSource, source);
  const Node& ours = world.entities.node(kSource, source);
  const Node& theirs = world.entities.node(kTarget, target);

  for (const Link& link : theirs.links()) {
    if (const EntityId far = match(kTarget, link.neighbour); far != kNoEntity) {
      CountLink(kTarget, theirs.facts(link), ours.Find(far) != nullptr);
    }
  }
  for (const Link& link : ours.links()) {
    const EntityId far = match(kSource, link.neighbour);
    if (far == kNoEntity) continue;
    const Link* shared = theirs.Find(far);
    CountLink(kSource, ours.facts(link), shared != nullptr);
    if (shared == nullptr) continue;
    DistinctRoles(theirs.facts(*shared), their_roles_);
    for (const Role a : our_roles_) {
      for (const Role b : their_roles_) ++on_one_link_[{a, b}];
    }
    CountTimes(world, ours.facts(link), theirs.facts(*shared), source, target);
  }
}

void Census::CountLink(Side side, std::span<const Fact> facts, bool shared) {
  DistinctRoles(facts, our_roles_);
  for (const Role role : our_roles_) {
    RoleCounts& counts = Of(side, role);
    ++counts.could;
    counts.did += shared ? 1 : 0;
  }
}

// Compares the link's dates with the match's, and with those of some other entity beside the same
// neighbour.
void Census::CountTimes(const World& world, std::span<const Fact> ours,
                        std::span<const Fact> theirs, EntityId source, EntityId target) {
  constexpr std::size_t kMaxFacts = 4;
  const Node& far = world.entities.node(kTarget, theirs.front().neighbour);
  const Link& rival = far.links()[Mix(source, theirs.front().neighbour) % far.links().size()];
  if (rival.neighbour == target) return;
  const std::size_t stride = 1 + (ours.size() - 1) / kMaxFacts;
  for (std::size_t at = 0; at < ours.size(); at += stride) {
    ++times_of_matches_[Closest(ours[at], theirs)];
    ++times_of_rivals_[Closest(ours[at], far.facts(rival))];
  }
}

void Census::Merge(const Census& other) {
  for (const Side side : kSides) {
    for (Role role = 0; role < other.roles_[side].size(); ++role) {
      const RoleCounts& counts = other.roles_[side][role];
      Of(side, role).could += counts.could;
      Of(side, role).did += counts.did;
    }
  }
  for (const auto& [roles, count] : other.on_one_link_) on_one_link_[roles] += count;
  for (TimeClass kind = 0; kind < kTimeClasses; ++kind) {
    times_of_matches_[kind] += other.times_of_matches_[kind];
    times_of_rivals_[kind] += other.times_of_rivals_[kind];
  }
}

store::Generation Census::Conclude(const World& world) const {
  constexpr float kMaxSurvival = 0.97F;  // No single missing fact rules a pair out.
  constexpr float kSurvivalSmoothing = 3;
  constexpr float kTimeSmoothing = 5;

  store::Generation generation;
  generation.number = world.statistics.generation().number + 1;
  for (const Side side : kSides) {
    float all_did = 1;
    float all_could = 2;
    for (const RoleCounts& counts : roles_[side]) {
      all_did += static_cast<float>(counts.did);
      all_could += static_cast<float>(counts.could);
    }
    for (Role role = 0; role < world.entities.roles(side); ++role) {
      const RoleCounts counts = role < roles_[side].size() ? roles_[side][role] : RoleCounts();
      const auto could = static_cast<float>(counts.could);
      const float did = static_cast<float>(counts.did) + kSurvivalSmoothing * all_did / all_could;
      generation.survival[side].push_back(
          std::min(kMaxSurvival, did / (could + kSurvivalSmoothing)));
      generation.support[side].push_back(could);
    }
  }
  for (const auto& [roles, count] : on_one_link_) {
    generation.correspondence.push_back({roles.first, roles.second, static_cast<float>(count)});
  }
  for (TimeClass kind = 0; kind < kTimeClasses; ++kind) {
    const float tilt = std::exp(
        (kPriorDateWeight[kind / kDateAgreements] + kPriorDateWeight[kind % kDateAgreements]) / 2);
    generation.time_weights.push_back(
        std::log((static_cast<float>(times_of_matches_[kind]) + kTimeSmoothing * tilt) /
                 (static_cast<float>(times_of_rivals_[kind]) + kTimeSmoothing / tilt)));
  }
  return generation;
}

}  // namespace hydrastore::align
