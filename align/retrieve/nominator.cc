#include "align/retrieve/nominator.h"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <tuple>

#include "align/evidence/links.h"

namespace hydrastore::align {
namespace {

constexpr std::int64_t kBudget = 800;  // Entries read for each kind of key.
constexpr std::int64_t kNameBudget = 2 * kBudget;
constexpr std::int64_t kLastBudget = 3 * kBudget;  // Where all else has failed.
constexpr std::uint32_t kMaxStep = 150;    // Two steps lead through no entity of a higher degree.
constexpr float kLeastDistinction = 0.3F;  // A name that so many share would nominate at random.
constexpr float kTimeVote = 3;

// A nominee that is matched already, or whose matched neighbours lie elsewhere, is less promising.
float Promise(float votes, const Standing& standing) {
  return votes * (1 - 0.3F * standing.matched) + 0.25F * std::clamp(standing.exposure, -30.F, 0.F);
}

// The natural logarithm of 1 + x, to within 0.06: a float's bits are nearly its logarithm.
float RoughLog1p(float x) {
  constexpr float kPerBit = 0.693147F / (1U << 23U);
  return static_cast<float>(std::bit_cast<std::int32_t>(1 + x) - std::bit_cast<std::int32_t>(1.F)) *
         kPerBit;
}

// An integer that sorts as the float does.
std::uint64_t Ordered(float score) {
  const auto bits = std::bit_cast<std::uint32_t>(score);
  return bits ^ ((0U - (bits >> 31U)) | 1U << 31U);
}

}  // namespace

void Nominator::Nominate(Side side, EntityId entity, std::size_t count,
                         std::vector<EntityId>& nominees) {
  if (!world_.stages.evidence) return;
  side_ = side;
  entity_ = entity;
  const std::size_t others = world_.entities.size(Other(side));
  if (votes_.size() < others) {
    votes_.resize(others);
    touched_.resize(others + 1);
  }

  for (const Name& name : world_.entities.label(side, entity).names) {
    if (name.distinction < kLeastDistinction) continue;
    AddProbes(name.trigrams, 1);
    AddProbes(name.word_tokens, 1);
  }
  VoteByProbes(kNameBudget);
  Elect(count / 3, nominees, [](float votes, const Standing& /*standing*/) { return votes; });

  VoteByDates(kBudget);
  VoteByNeighbours(world_.entities.node(side, entity));
  Elect(count, nominees,
        [](float votes, const Standing& standing) { return Promise(votes, standing); });

  const Standing& own = world_.beliefs.standing(side, entity);
  const bool was_weighed_in_vain = own.stamp > 0 && own.guesses[0].probability < 0.5F;
  if (!was_weighed_in_vain) return;
  const auto if_free = [](float votes, const Standing& standing) {
    return votes * (1 - standing.matched);
  };
  VoteByDates(kLastBudget);
  Elect(count / 3, nominees, if_free);
  VoteAtTwoSteps();
  Elect(count / 3, nominees, if_free);
}

void Nominator::VoteByDates(std::int64_t budget) {
  const Timeline& timeline = world_.entities.timeline(side_, entity_);
  for (const auto channel : {store::kYearSpans, store::kExactSpans, store::kDays}) {
    AddProbes(timeline[channel], kTimeVote);
  }
  VoteByProbes(budget);
}

// The neighbours of its neighbours' counterparts, the least crowded first.
void Nominator::VoteByNeighbours(const Node& node) {
  anchors_.clear();
  for (const Link& link : node.links()) {
    for (const Guess& guess : world_.beliefs.standing(side_, link.neighbour).guesses) {
      if (guess.other == kNoEntity) break;
      const auto degree = world_.beliefs.standing(Other(side_), guess.other).degree;
      if (degree <= kMaxCrowd) anchors_.push_back({degree, guess, &link});
    }
  }
  std::ranges::sort(anchors_, {}, [](const Anchor& anchor) {
    return std::tie(anchor.degree, anchor.link, anchor.guess.other);
  });
  auto budget = kBudget * (1 + std::ssize(node.links()) / 20);
  for (const Anchor& anchor : anchors_) {
    if (budget < 0) break;
    budget -= anchor.degree;
    VoteAround(anchor, node.facts(*anchor.link).front());
  }
}

void Nominator::VoteAround(const Anchor& anchor, const Fact& ours) {
  const Statistics& statistics = world_.statistics;
  const Node& far = world_.entities.node(Other(side_), anchor.guess.other);
  const float scale =
      anchor.guess.probability * kWorldSize / static_cast<float>(std::max(1U, anchor.degree));
  // A neighbourhood has few roles, so their ratios are remembered by their low bits.
  std::array<std::pair<Role, float>, 32> ratios;
  ratios.fill({~Role{0}, 0});
  steps_ += far.links().size();
  const Fact* facts = far.facts().data();
  for (const Link& link : far.links()) {
    const Fact& theirs = facts[link.first];
    auto& [role, ratio] = ratios[theirs.role % ratios.size()];
    if (theirs.role != role) {
      role = theirs.role;
      ratio = scale * (side_ == kSource ? statistics.Correspondence(ours.role, Opposite(role))
                                        : statistics.Correspondence(Opposite(role), ours.role));
    }
    Vote(link.neighbour, RoughLog1p(ratio * statistics.TimeRatio(Classify(ours, theirs))));
  }
}

// For an entity that may share no neighbour with its counterpart: the neighbours of what lies next
// to the anchors.
void Nominator::VoteAtTwoSteps() {
  const Side side = Other(side_);
  std::int64_t budget = kBudget;
  for (const Anchor& anchor : anchors_) {
    if (anchor.degree > kMaxStep || anchor.guess.probability <= kConfident) continue;
    for (const Link& step : world_.entities.node(side, anchor.guess.other).links()) {
      const Standing& near = world_.beliefs.standing(side, step.neighbour);
      if (near.degree > kMaxStep || ConfidentMatch(near) == kNoEntity) continue;
      budget -= near.degree;
      if (budget < 0) return;
      steps_ += near.degree;
      const float weight =
          1 / std::sqrt(static_cast<float>((anchor.degree + 1) * (near.degree + 1)));
      for (const Link& link : world_.entities.node(side, step.neighbour).links())
        Vote(link.neighbour, weight);
    }
  }
}

void Nominator::AddProbes(TokenVector tokens, float weight) {
  for (const WeightedToken& token : tokens) {
    if (token.holders == 0 || token.holders > kNameBudget) continue;
    probes_.push_back({token.token, weight * token.weight, token.holders});
  }
}

void Nominator::VoteByProbes(std::int64_t budget) {
  std::ranges::sort(probes_, {}, [](const WeightedToken& probe) {
    return std::tuple(probe.holders, probe.key(), probe.weight);
  });
  for (const WeightedToken& probe : probes_) {
    budget -= probe.holders;
    if (budget < 0) break;
    steps_ += probe.holders;
    for (const EntityId holder : world_.entities.tokens().Holders(Other(side_), probe.token)) {
      if (holder >= votes_.size()) ThrowStrayNumber();
      Vote(holder, probe.weight);
    }
  }
  probes_.clear();
}

// Takes the best `count` by `score`, and clears the votes. Each entity breaks ties its own way, so
// that those which look alike do not all ask for the same few. No score is above its votes.
template <typename Score>
void Nominator::Elect(std::size_t count, std::vector<EntityId>& nominees, Score score) {
  const auto voted = std::span(touched_).first(std::exchange(touched_count_, 0));
  const std::uint32_t salt = entity_ * 0x85EBCA6BU;
  const Side side = Other(side_);
  const auto rank = [&](float points, EntityId other) {
    return Ordered(points) << 32U | (other ^ salt) * 0x9E3779B1U;
  };
  // Reading a standing misses the cache. So that is only for those whose votes could be enough,
  // and a block at a time, for the misses to overlap.
  constexpr std::size_t kBlock = 64;
  std::uint64_t floor = 0;
  ballot_.clear();
  for (std::size_t first = 0; first < voted.size(); first += kBlock) {
    std::array<std::pair<EntityId, float>, kBlock> hopefuls;
    std::size_t size = 0;
    for (const EntityId other : voted.subspan(first, std::min(kBlock, voted.size() - first))) {
      hopefuls[size] = {other, std::exchange(votes_[other], 0)};
      size += rank(hopefuls[size].second, other) > floor ? 1 : 0;
    }
    for (const auto& [other, votes] : std::span(hopefuls).first(size)) {
      __builtin_prefetch(&world_.beliefs.standing(side, other).matched);
    }
    for (const auto& [other, votes] : std::span(hopefuls).first(size)) {
      const Standing& standing = world_.beliefs.standing(side, other);
      const Ranked next{rank(score(votes, standing), other), other};
      if (next.rank > floor && (standing.pinned == 0 || given_ == Given::kIncluded))
        ballot_.push_back(next);
    }
    if (ballot_.size() < 2 * count) continue;
    const auto last = ballot_.begin() + static_cast<std::ptrdiff_t>(count);
    std::ranges::nth_element(ballot_, last - 1, std::greater{}, &Ranked::rank);
    ballot_.erase(last, ballot_.end());
    floor = ballot_.back().rank;
  }
  std::ranges::sort(ballot_, std::greater{}, &Ranked::rank);
  for (const Ranked& next : std::span(ballot_).first(std::min(count, ballot_.size())))
    nominees.push_back(next.entity);
}

}  // namespace hydrastore::align
