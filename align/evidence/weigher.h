#pragma once

#include <span>

#include "align/evidence/links.h"
#include "align/evidence/terms.h"

namespace hydrastore::align {

// Gathers every kind of evidence on the pairs of one source. Each thread has its own.
class Weigher {
 public:
  explicit Weigher(const World& world) : world_(world), links_(world) {}

  void Focus(EntityId source);
  // Weighing mostly waits for memory, so it pays to ask for all the targets at once.
  void Prefetch(std::span<const EntityId> targets) const;
  Terms Measure(EntityId target);

 private:
  const World& world_;
  EntityId source_ = kNoEntity;
  bool dated_ = false;
  bool named_ = false;
  float loose_ends_ = 0;
  LinkEvidence links_;
};

}  // namespace hydrastore::align
