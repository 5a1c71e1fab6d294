#pragma once

#include <vector>

#include "align/evidence/terms.h"
#include "align/world.h"

namespace hydrastore::align {

// Whether the target's relations are those that a thing like the source has over there.
class KindEvidence {
 public:
  explicit KindEvidence(const World& world) : world_(world) {}

  void Focus(EntityId source);
  void Measure(EntityId target, Terms& terms) const;

 private:
  const World& world_;
  std::vector<float> expected_;  // By target role.
  std::vector<Role> touched_;
};

}  // namespace hydrastore::align
