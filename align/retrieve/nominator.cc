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
constexpr float kLeastDistinction = 0.3F;  // A name that so many share would nominate at random.
constexpr float kTimeVote = 3;

// A nominee that is matched already, or whose matched neighbours lie elsewhere, is less promising.
float Promise(float votes, const Standing& standing) {
  return votes * (1 - 0.6F * standing.matched) + 0.25F * std::max(standing.exposure, -30.F);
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

  const Timeline& timeline = world_.entities.timeline(side, entity);
  for (const auto channel : {store::kYearSpans, store::kExactSpans, store::kDays}) {
    AddProbes(timeline[channel], kTimeVote);
  }
  VoteByProbes(kBudget);
  VoteByNeighbours(world_.entities.node(side, entity));
  Elect(count, nominees,
        [](float votes, const Standing& standing) { return Promise(votes, standing); });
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
    for (const store::Posting& holder :
         world_.entities.tokens().Holders(Other(side_), probe.token)) {
      if (holder.entity >= votes_.size()) ThrowStrayNumber();
      Vote(holder.entity, probe.weight);
    }
  }
  probes_.clear();
}

// Takes the best `count` by `score`, and clears the votes. Each entity breaks ties its own way, so
// that those which look alike do not all ask for the same few.
template <typename Score>
void Nominator::Elect(std::size_t count, std::vector<EntityId>& nominees, Score score) {
  const auto voted = std::span(touched_).first(std::exchange(touched_count_, 0));
  const std::uint32_t salt = entity_ * 0x85EBCA6BU;
  const Side side = Other(side_);
  const unsigned left_out = given_ == Given::kLeftOut ? 1 : 0;
  // Scoring has a loop of its own, without branches, so that its cache misses overlap.
  ballot_.resize(voted.size());
  for (std::size_t at = 0; at < voted.size(); ++at) {
    const EntityId other = voted[at];
    const Standing& standing = world_.beliefs.standing(side, other);
    const std::uint64_t rank = Ordered(score(std::exchange(votes_[other], 0), standing));
    ballot_[at] = {
        (rank << 32U | (other ^ salt) * 0x9E3779B1U) * (1 - (standing.pinned & left_out)), other};
  }
  const auto best = ballot_.begin() + static_cast<std::ptrdiff_t>(std::min(count, voted.size()));
  std::ranges::partial_sort(ballot_, best, std::greater{}, &Ranked::rank);
  for (auto next = ballot_.begin(); next != best && next->rank != 0; ++next) {
    nominees.push_back(next->entity);
  }
}

}  // namespace hydrastore::align
