#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "align/types.h"

namespace hydrastore::align {

// A set of dense numbers that costs only as much to empty as it holds.
class EntitySet {
 public:
  // Returns whether the entity was new.
  bool Insert(EntityId entity) {
    if (entity >= present_.size()) present_.resize(std::size_t{entity} + 1);
    if (present_[entity]) return false;
    present_[entity] = true;
    members_.push_back(entity);
    return true;
  }

  [[nodiscard]] bool Contains(EntityId entity) const {
    return entity < present_.size() && present_[entity];
  }
  [[nodiscard]] std::size_t size() const { return members_.size(); }
  [[nodiscard]] bool empty() const { return members_.empty(); }

  // In order, so that what follows does not depend on how the set was filled.
  const std::vector<EntityId>& Sorted() {
    if (!std::ranges::is_sorted(members_)) std::ranges::sort(members_);
    return members_;
  }

  // The same, and empties the set.
  std::vector<EntityId> Take() {
    for (const EntityId entity : Sorted()) present_[entity] = false;
    return std::exchange(members_, {});
  }

 private:
  std::vector<bool> present_;
  std::vector<EntityId> members_;
};

}  // namespace hydrastore::align
