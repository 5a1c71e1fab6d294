#pragma once

#include <absl/container/flat_hash_map.h>

#include <vector>

#include "align/evidence/terms.h"
#include "align/world.h"

namespace hydrastore::align {

// What speaks for a pair among the neighbours that it does not share. Both kinds are faint, and
// only tell apart small entities.
class VicinityEvidence {
 public:
  explicit VicinityEvidence(const World& world) : world_(world) {}

  void Focus(EntityId source);
  void Measure(const Node& node, const Standing& standing, Terms& terms) const;

 private:
  struct LooseLink {
    Role role;
    float unmatched;
  };

  void MarkAround(EntityId target);
  [[nodiscard]] float Near(const Node& node) const;
  [[nodiscard]] float LooseAlike(const Node& node) const;

  const World& world_;
  absl::flat_hash_map<EntityId, float> near_;  // The targets at two steps from the source.
  std::vector<LooseLink> loose_;               // The source's links to unmatched neighbours.
};

}  // namespace hydrastore::align
