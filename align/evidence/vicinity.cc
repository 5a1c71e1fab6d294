#include "align/evidence/vicinity.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace hydrastore::align {
namespace {

constexpr std::uint32_t kMaxVicinity = 40;  // Of the neighbours of an entity that counts.
constexpr std::size_t kMaxLoose = 8;
constexpr float kLeastUnmatched = 0.3F;

}  // namespace

void VicinityEvidence::Focus(EntityId source) {
  near_.erase(near_.begin(), near_.end());  // Unlike clear, it keeps the memory.
  loose_.clear();
  const auto links = world_.entities.node(kSource, source).links();
  if (links.size() > kMaxVicinity) return;
  for (const Link& link : links) {
    const Standing& neighbour = world_.beliefs.standing(kSource, link.neighbour);
    if (1 - neighbour.matched > kLeastUnmatched && loose_.size() < kMaxLoose)
      loose_.push_back({link.role, 1 - neighbour.matched});
    const EntityId counterpart = ConfidentMatch(neighbour);
    if (counterpart != kNoEntity) MarkAround(counterpart);
  }
  // A neighbour that is shared has had its say.
  for (const Link& link : links) {
    near_.erase(world_.beliefs.standing(kSource, link.neighbour).guesses[0].other);
  }
}

void VicinityEvidence::MarkAround(EntityId target) {
  const std::uint32_t degree = world_.beliefs.standing(kTarget, target).degree;
  if (degree > kMaxVicinity) return;
  const float share = 1 / std::sqrt(static_cast<float>(degree + 1));
  for (const Link& link : world_.entities.node(kTarget, target).links())
    near_[link.neighbour] += share;
}

// One source gives a birthplace as the town, and the other as its county.
float VicinityEvidence::Near(const Node& node) const {
  float near = 0;
  for (const Link& link : node.links()) {
    const auto found = near_.find(link.neighbour);
    if (found == near_.end()) continue;
    const Standing& far = world_.beliefs.standing(kTarget, link.neighbour);
    if (ConfidentMatch(far) == kNoEntity) continue;
    near += Squash(10 * found->second / std::sqrt(static_cast<float>(far.degree + 1)));
  }
  return near;
}

// Two neighbours that nobody has matched yet may be each other's.
float VicinityEvidence::LooseAlike(const Node& node) const {
  std::array<float, kMaxLoose> ours{};
  float theirs = 0;
  std::size_t compared = 0;
  for (const Link& link : node.links()) {
    const float unmatched = 1 - world_.beliefs.standing(kTarget, link.neighbour).matched;
    if (unmatched <= kLeastUnmatched) continue;
    float best = 0;
    for (std::size_t at = 0; at < loose_.size(); ++at) {
      const float alike = unmatched * loose_[at].unmatched *
                          world_.statistics.Correspondence(loose_[at].role, link.role);
      ours[at] = std::max(ours[at], alike);
      best = std::max(best, alike);
    }
    theirs += best;
    if (++compared == kMaxLoose) break;
  }
  return std::min(theirs, std::reduce(ours.begin(), ours.end()));
}

void VicinityEvidence::Measure(const Node& node, const Standing& standing, Terms& terms) const {
  if (node.links().size() > kMaxVicinity) return;
  if (!near_.empty()) terms[kNearLinks] = Squash(Near(node));
  if (!loose_.empty() && static_cast<float>(standing.degree) - standing.reach > kLeastUnmatched) {
    terms[kLooseLinksAlike] = Squash(LooseAlike(node)) * world_.statistics.generation().overlap;
  }
}

}  // namespace hydrastore::align
