#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "align/random.h"

namespace hydrastore::align {

// A word of a walk: a place, which is an entity or an aligned pair, or the role of a step.
using WalkToken = std::uint32_t;

// Both graphs as one, to be walked. Its places are numbered from 0, in the order that they are
// added.
class WalkGraph {
 public:
  struct Step {
    auto operator<=>(const Step&) const = default;

    WalkToken place;
    WalkToken role;
  };

  void AddPlace(std::span<const Step> steps);

  [[nodiscard]] WalkToken places() const { return static_cast<WalkToken>(starts_.size() - 1); }
  [[nodiscard]] std::span<const Step> steps(WalkToken place) const {
    return std::span(steps_).subspan(starts_[place], starts_[place + 1] - starts_[place]);
  }

  // Appends `start`, and the role and place of up to `length` steps. A place two hops from the
  // previous one weighs kBeta, one next to it 1 - kBeta, and the previous one itself nothing.
  static constexpr float kBeta = 0.7F;
  void Walk(WalkToken start, int length, Random& random, std::vector<WalkToken>& walk) const;

 private:
  [[nodiscard]] const Step* Next(WalkToken previous, WalkToken place, Random& random) const;

  std::vector<std::size_t> starts_ = {0};
  std::vector<Step> steps_;  // Each place's are in order.
};

}  // namespace hydrastore::align
