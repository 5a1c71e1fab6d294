#include "align/evidence/kinds.h"

#include <algorithm>

namespace hydrastore::align {

void KindEvidence::Focus(EntityId source) {
  for (const Role role : touched_) expected_[role] = 0;
  touched_.clear();
  for (const RoleCount& ours : world_.entities.node(kSource, source).roles()) {
    for (const store::RolePair& cell : world_.statistics.Affinities(ours.role)) {
      if (cell.target >= expected_.size()) expected_.resize(std::size_t{cell.target} + 1);
      if (expected_[cell.target] == 0) touched_.push_back(cell.target);
      expected_[cell.target] = std::max(expected_[cell.target], cell.value);
    }
  }
}

void KindEvidence::Measure(EntityId target, Terms& terms) const {
  const auto roles = world_.entities.node(kTarget, target).roles();
  if (roles.empty()) return;
  float sum = 0;
  for (const RoleCount& theirs : roles) {
    if (theirs.role < expected_.size()) sum += expected_[theirs.role];
  }
  constexpr float kFloor = 0.03F;  // One odd relation does not make it another kind of thing.
  terms[kKindAlike] = std::log(1 + sum / static_cast<float>(roles.size()) / kFloor);
}

}  // namespace hydrastore::align
