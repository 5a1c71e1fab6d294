#pragma once

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "align/evidence/time_agreement.h"
#include "store/derived.h"

namespace hydrastore::align {

// A generation's counts, arranged for look-up. A role that is newer than they are gets the prior.
class Statistics {
 public:
  explicit Statistics(store::Generation generation);

  [[nodiscard]] const store::Generation& generation() const { return generation_; }

  // From 0 to 1: how well a source's role and a target's stand for each other.
  [[nodiscard]] float Correspondence(Role source, Role target) const {
    const float count = unseen_ + Cell(together_, source, target);
    return std::min(1.F, count * Of(kSource, source).scale * Of(kTarget, target).scale);
  }

  // Whether a fair share of the rarer role's links have the other role in the other graph.
  [[nodiscard]] bool Corresponds(Role source, Role target) const {
    constexpr float kFairShare = 0.1F;
    const float scale = std::max(Of(kSource, source).scale, Of(kTarget, target).scale);
    return Cell(together_, source, target) * scale * scale >= kFairShare;
  }

  // The log probability that the other graph lacks a fact of this role, given how likely its far
  // end is to have a counterpart.
  [[nodiscard]] float Exposure(Side side, Role role, float far_end_matched) const {
    return far_end_matched == 0 ? 0 : std::log(1 - Of(side, role).survival * far_end_matched);
  }

  // How much likelier this kind of agreement is for a match than for a rival.
  [[nodiscard]] float TimeRatio(TimeClass kind) const { return time_ratios_[kind]; }

  // How many confident pairs have these two kinds. With kNoKind for one of them, it is the other's
  // factor in how many would by chance.
  [[nodiscard]] float WithKinds(Kind source, Kind target) const {
    return Cell(kinds_, source, target);
  }

  [[nodiscard]] float Force(std::size_t objection) const { return generation_.forces[objection]; }
  [[nodiscard]] float log_overlap() const { return log_overlap_; }

  // What the engine adds to the true log odds while it works, and takes back when it publishes.
  [[nodiscard]] float hope() const { return hope_; }

 private:
  using Table = absl::flat_hash_map<std::pair<Role, Role>, float>;

  struct RoleFigures {
    float survival = 0.5F;
    float scale = 1;
  };

  static float Cell(const Table& table, Role source, Role target) {
    const auto found = table.find(std::pair(source, target));
    return found == table.end() ? 0 : found->second;
  }
  [[nodiscard]] const RoleFigures& Of(Side side, Role role) const {
    return roles_[side][std::min<std::size_t>(role, roles_[side].size() - 1)];
  }

  store::Generation generation_;
  Table together_;
  Table kinds_;
  float log_overlap_;
  float hope_;
  float unseen_;  // What a pair of roles counts before any link has shown it.
  std::array<std::vector<RoleFigures>, 2> roles_;  // The last stands for every newer role.
  std::array<float, kTimeClasses> time_ratios_{};
};

}  // namespace hydrastore::align
