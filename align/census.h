#pragma once

#include <absl/container/flat_hash_map.h>

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "align/world.h"

namespace hydrastore::align {

// Counts over confident pairs: all that is learnt from the data at hand. The counts are integers,
// so it does not matter how the pairs are shared out among several censuses.
class Census {
 public:
  // The confident sources, or an even sample where there are very many.
  static std::vector<EntityId> Sample(const World& world);

  void Count(const World& world, EntityId source);
  void Merge(const Census& other);
  [[nodiscard]] store::Generation Conclude(const World& world) const;

 private:
  struct RoleCounts {
    std::uint64_t could = 0;  // Links whose two ends are matched.
    std::uint64_t did = 0;    // Those that the other graph has too.
  };

  RoleCounts& Of(Side side, Role role);
  void CountLink(Side side, std::span<const Fact> facts, bool shared);
  void CountTimes(const World& world, std::span<const Fact> ours, std::span<const Fact> theirs,
                  EntityId source, EntityId target);

  std::array<std::vector<RoleCounts>, 2> roles_;
  absl::flat_hash_map<std::pair<Role, Role>, std::uint32_t> on_one_link_;
  std::array<std::uint64_t, kTimeClasses> times_of_matches_{};
  std::array<std::uint64_t, kTimeClasses> times_of_rivals_{};
  std::vector<Role> our_roles_;
  std::vector<Role> their_roles_;
};

}  // namespace hydrastore::align
