#pragma once

#include <vector>

#include "align/world.h"

namespace hydrastore::align {

// Turns the beliefs about one entity into the answers that users read.
class Publisher {
 public:
  explicit Publisher(const World& world) : world_(world) {}

  // The best first. Literals are evidence, and have no answers.
  [[nodiscard]] std::vector<store::Answer> Answers(Side side, EntityId entity) const;

 private:
  [[nodiscard]] store::Answer Answer(Side side, EntityId source, const Candidate& candidate) const;

  const World& world_;
};

}  // namespace hydrastore::align
