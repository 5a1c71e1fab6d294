#include "align/evidence/links.h"

#include <algorithm>
#include <cmath>

namespace hydrastore::align {
namespace {

// Takes back what a neighbour's belief owes to the very pair that it is to speak for. Without
// this, two guesses prove each other.
float Discounted(float belief, float log_odds, float own_belief, float ratio) {
  constexpr float kMaxBelief = 0.9999F;
  constexpr float kMaxOwed = 30;
  belief = std::min(belief, kMaxBelief);
  const float owed = 1 + own_belief * std::min(std::sqrt(ratio), kMaxOwed);
  // A belief near 1 does not show how much else speaks for the neighbour, but its odds do. The
  // slack is there because the terms give a link less than its whole ratio.
  constexpr float kSlack = 4;
  const float without_us = 1 / (1 + (1 + own_belief * ratio) * std::exp(-log_odds - kSlack));
  return std::min(belief / (belief + (1 - belief) * owed), without_us);
}

struct FurtherRoles {
  float alike = 0;
  float unlike = 0;
};

// The roles of two links beyond their best pair: how many have a partner, and how many have none.
FurtherRoles CompareRoles(const Statistics& statistics, std::span<const Fact> ours,
                          std::span<const Fact> theirs) {
  constexpr std::size_t kMaxFacts = 4;
  const auto repeats = [](std::span<const Fact> facts, std::size_t at) {
    return std::ranges::count(facts.first(at), facts[at].role, &Fact::role) > 0;
  };
  std::array<std::array<float, kMaxFacts>, 2> best{};
  for (std::size_t a = 0; a < std::min(ours.size(), kMaxFacts); ++a) {
    if (repeats(ours, a)) continue;
    for (std::size_t b = 0; b < std::min(theirs.size(), kMaxFacts); ++b) {
      if (repeats(theirs, b)) continue;
      const float correspondence = statistics.Correspondence(ours[a].role, theirs[b].role);
      best[kSource][a] = std::max(best[kSource][a], correspondence);
      best[kTarget][b] = std::max(best[kTarget][b], correspondence);
    }
  }
  FurtherRoles further;
  for (const auto& side : best) {
    const float alike = std::reduce(side.begin(), side.end()) - std::ranges::max(side);
    further.alike += alike;
    further.unlike += static_cast<float>(side.size() - 1) -
                      static_cast<float>(std::ranges::count(side, 0)) - alike;
  }
  return further;
}

}  // namespace

void LinkEvidence::Focus(EntityId source) {
  for (const Anchor& anchor : anchors_) first_anchor_[anchor.target] = 0;
  anchors_.clear();
  first_anchor_.resize(world_.entities.size(kTarget));
  node_ = &world_.entities.node(kSource, source);
  standing_ = &world_.beliefs.standing(kSource, source);
  const auto links = node_->links();
  steps_ += links.size();
  if (shared_at_.size() < links.size()) shared_at_.resize(links.size());
  for (std::uint32_t link = 0; link < links.size(); ++link) {
    const Standing& neighbour = world_.beliefs.standing(kSource, links[link].neighbour);
    for (const auto& [target, belief] : neighbour.guesses) {
      if (target == kNoEntity) break;
      if (target >= first_anchor_.size()) ThrowStrayNumber();
      anchors_.push_back(
          {target, belief, link, first_anchor_[target], neighbour.log_odds, neighbour.pinned != 0});
      first_anchor_[target] = static_cast<std::uint32_t>(anchors_.size());
    }
  }
}

// The likelihood ratio of the best pair of facts: high where the relations correspond, few other
// entities have such a fact with this neighbour, and the dates agree.
LinkEvidence::Shared LinkEvidence::Compare(const Anchor& anchor, const Node& target,
                                           const Link& theirs) const {
  const Link& ours = node_->links()[anchor.link];
  const Node& our_far = world_.entities.node(kSource, ours.neighbour);
  const Node& their_far = world_.entities.node(kTarget, theirs.neighbour);
  const Statistics& statistics = world_.statistics;
  Shared best{.theirs = &theirs, .link = anchor.link, .belief = anchor.belief};
  PairFacts(node_->facts(ours), target.facts(theirs), [&](const Fact& a, const Fact& b) {
    const TimeClass kind = Classify(a, b);
    float ratio = kWorldSize * statistics.TimeRatio(kind);
    if (ratio <= best.ratio) return;
    ratio *= statistics.Correspondence(a.role, b.role);
    if (ratio <= best.ratio) return;
    ratio /= std::sqrt(static_cast<float>(our_far.Crowd(Opposite(a.role))) *
                       static_cast<float>(their_far.Crowd(Opposite(b.role))));
    if (ratio <= best.ratio) return;
    best.ratio = ratio;
    best.correspondence = statistics.Correspondence(a.role, b.role);
  });
  return best;
}

// Pairs a link of the target with the source's link that fits it best. Each link counts once.
void LinkEvidence::Share(const Node& target, const Link& theirs, float own_belief) {
  Shared best;
  for (auto at = first_anchor_[theirs.neighbour]; at != 0; at = anchors_[at - 1].next) {
    const Anchor& anchor = anchors_[at - 1];
    Shared next = Compare(anchor, target, theirs);
    if (own_belief > 0 && !anchor.pinned) {
      next.belief = Discounted(next.belief, anchor.log_odds, own_belief, next.ratio);
    }
    if (next.strength() > best.strength()) best = next;
  }
  if (best.theirs != nullptr) Keep(best);
}

// If a neighbour is taken for the very target, the two may have been taken for each other, as
// spouses easily are. Their link is then shared either way, and must not favour the present one.
void LinkEvidence::ShareCrosswise(EntityId target, const Node& node) {
  for (auto at = first_anchor_[target]; at != 0; at = anchors_[at - 1].next) {
    const Anchor& anchor = anchors_[at - 1];
    for (const auto& [held, own_belief] : standing_->guesses) {
      const Link* theirs = held == kNoEntity || anchor.pinned ? nullptr : node.Find(held);
      if (theirs == nullptr) continue;
      Shared crosswise = Compare(anchor, node, *theirs);
      crosswise.belief =
          own_belief * Discounted(anchor.belief, anchor.log_odds, own_belief, crosswise.ratio);
      if (std::ranges::count(shared_, theirs, &Shared::theirs) == 0) Keep(crosswise);
    }
  }
}

void LinkEvidence::Keep(const Shared& best) {
  std::uint32_t& at = shared_at_[best.link];
  if (at == 0) {
    shared_.push_back(best);
    at = static_cast<std::uint32_t>(shared_.size());
  } else if (best.strength() > shared_[at - 1].strength()) {
    shared_[at - 1] = best;
  }
}

void LinkEvidence::Measure(EntityId target, const Node& node, const Standing& standing,
                           Terms& terms) {
  shared_.clear();
  const float own_belief = BeliefIn(*standing_, target);
  constexpr std::size_t kSkew = 24;  // Beyond this, searching a hub beats walking it.
  if (node.links().size() <= kSkew * anchors_.size()) {
    steps_ += node.links().size();
    for (const Link& theirs : node.links()) {
      if (first_anchor_[theirs.neighbour] != 0) Share(node, theirs, own_belief);
    }
  } else {
    steps_ += anchors_.size();
    for (const Anchor& anchor : anchors_) {
      if (anchor.next != 0) continue;
      if (const Link* theirs = node.Find(anchor.target)) Share(node, *theirs, own_belief);
    }
  }

  ShareCrosswise(target, node);
  Sum(node, standing, terms);
}

void LinkEvidence::Sum(const Node& target, const Standing& standing, Terms& terms) {
  float evidence = 0;
  float strongest = 0;
  float rarity = 0;
  float count = 0;
  float correspondence = 0;
  FurtherRoles further;
  float our_missing = standing_->exposure;
  float their_missing = standing.exposure;
  for (const Shared& shared : shared_) {
    shared_at_[shared.link] = 0;
    const Link& ours = node_->links()[shared.link];
    const Standing& our_far = world_.beliefs.standing(kSource, ours.neighbour);
    const Standing& their_far = world_.beliefs.standing(kTarget, shared.theirs->neighbour);
    const float weight = shared.weight();
    evidence += weight;
    strongest = std::max(strongest, weight);
    rarity += shared.belief / std::sqrt(static_cast<float>(std::max(1U, our_far.degree)) *
                                        static_cast<float>(std::max(1U, their_far.degree)));
    count += shared.belief;
    if (ours.count + shared.theirs->count > 2) {
      const auto [alike, unlike] =
          CompareRoles(world_.statistics, node_->facts(ours), target.facts(*shared.theirs));
      further.alike += shared.belief * alike;
      further.unlike += shared.belief * unlike;
    }
    correspondence += shared.belief * shared.correspondence;
    our_missing -= world_.statistics.Exposure(kSource, ours.role, our_far.matched);
    their_missing -= world_.statistics.Exposure(kTarget, shared.theirs->role, their_far.matched);
  }

  // The divisors only bring the terms to a like scale, for the fit's sake.
  terms[kSharedLinks] = Squash(evidence / 8);
  // Where little has been matched, many of the neighbours' beliefs are wrong together.
  constexpr float kMostInFull = 6;
  terms[kSharedLinksLinear] =
      std::min(evidence / 8, kMostInFull) * world_.statistics.generation().overlap;
  terms[kFurtherRelations] = Squash(further.alike) * world_.statistics.generation().overlap;
  terms[kOddRelations] = -Squash(further.unlike) * world_.statistics.generation().overlap;
  terms[kRareNeighbours] = Squash(3 * rarity);
  terms[kRelationsCorrespond] = Squash(correspondence);

  // Both entities count alike, so that it does not matter which graph is the source.
  const auto add_side = [&](const Node& node, float reach, float missing) {
    constexpr float kMostMissing = 15;
    reach = std::max(reach, 0.F);  // Both are running sums.
    missing = std::min(missing, 0.F);
    terms[kMissingLinks] += Squash(missing);
    terms[kMissingLinksLinear] += std::max(missing, -kMostMissing) / 5;
    terms[kCovered] += 2 * count / (reach + 0.3F);
    terms[kReach] += Squash(reach);
    return Squash(static_cast<float>(node.links().size()));
  };
  const float our_size = add_side(*node_, standing_->reach, our_missing);
  const float their_size = add_side(target, standing.reach, their_missing);
  terms[kStrongestLink] = strongest / 4 * (1 - Isolation(terms));
  // Well-connected entities more often have a counterpart, but that picks out no stranger.
  terms[kDegrees] = std::min(count, 1.F) * (our_size + their_size) / 2;
  terms[kDegreeGap] = -std::abs(our_size - their_size);
}

}  // namespace hydrastore::align
