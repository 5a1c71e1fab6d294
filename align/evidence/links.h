#pragma once

#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "align/evidence/terms.h"
#include "align/world.h"

namespace hydrastore::align {

// The number of entities against which a shared neighbour's rarity is measured. It is fixed, like
// the prior: a larger graph lowers the prior and raises the ratio of the first shared neighbour by
// the same factor, so only the crowd at that neighbour matters.
inline constexpr float kWorldSize = 30'000;

// The neighbours that a pair shares, and the matched neighbours that only one of the two has.
class LinkEvidence {
 public:
  // One of the source's links, found again among the target's.
  struct Shared {
    [[nodiscard]] float strength() const { return belief * ratio; }
    [[nodiscard]] float weight() const { return std::log(1 + strength()); }

    const Link* theirs = nullptr;
    std::uint32_t link = 0;
    float belief = 0;
    float ratio = 0;
    float correspondence = 0;
  };

  explicit LinkEvidence(const World& world) : world_(world) {}

  void Focus(EntityId source);
  // `node` and `standing` are the target's, or of what trimming has left of it.
  void Measure(EntityId target, const Node& node, const Standing& standing, Terms& terms);
  [[nodiscard]] const std::vector<Shared>& shared() const { return shared_; }  // As last measured.

  std::uint64_t TakeSteps() { return std::exchange(steps_, 0); }

 private:
  // A target that one of the source's neighbours may be.
  struct Anchor {
    EntityId target;
    float belief;
    std::uint32_t link;
    std::uint32_t next;  // The next anchor on the same target, counted from 1.
    float log_odds;
    bool pinned;
  };

  void Share(const Node& target, const Link& theirs, float own_belief);
  void ShareCrosswise(EntityId target, const Node& node);
  void Keep(const Shared& best);
  void Sum(const Node& target, const Standing& standing, Terms& terms);
  [[nodiscard]] Shared Compare(const Anchor& anchor, const Node& target, const Link& theirs) const;

  const World& world_;
  const Node* node_ = nullptr;
  const Standing* standing_ = nullptr;
  std::vector<Anchor> anchors_;
  std::vector<std::uint32_t> first_anchor_;  // By target, counted from 1.
  std::vector<Shared> shared_;
  std::vector<std::uint32_t> shared_at_;  // By the source's link, counted from 1.
  std::uint64_t steps_ = 0;
};

}  // namespace hydrastore::align
