#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "align/types.h"

namespace hydrastore::align {

// A fact with its dates as they are compared.
using Fact = store::Edge;

// All the facts between an entity and one neighbour.
struct Link {
  EntityId neighbour;
  Role role;  // Stands for the link where one role is wanted. The far end has its opposite.
  std::uint32_t first;
  std::uint32_t count;
};

struct RoleCount {
  Role role;
  std::uint32_t neighbours;
};

// What sort of thing an entity is. By its facts, that is its stated type or else its commonest
// few roles.
using Kind = std::uint32_t;
inline constexpr Kind kTypeMark = 1U << 31U;
inline constexpr Kind kNoKind = ~Kind{0};
inline constexpr std::size_t kMaxKinds = 3;

// An entity's place in its graph.
class Node {
 public:
  Node(EntityId self, std::vector<store::Edge> edges, std::span<const Role> type_roles = {});

  [[nodiscard]] std::span<const Link> links() const { return links_; }  // By neighbour.
  [[nodiscard]] std::span<const Fact> facts() const { return facts_; }
  [[nodiscard]] std::span<const RoleCount> roles() const { return roles_; }
  [[nodiscard]] bool dated() const { return dated_; }
  [[nodiscard]] std::span<const Kind> kinds() const { return {kinds_.data(), kind_count_}; }
  [[nodiscard]] std::span<const EntityId> types() const { return types_; }  // The first few.

  // In order of time, the undated first.
  [[nodiscard]] std::span<const Fact> facts(const Link& link) const {
    return facts().subspan(link.first, link.count);
  }

  [[nodiscard]] const Link* Find(EntityId neighbour) const {
    const auto found = std::ranges::lower_bound(links_, neighbour, {}, &Link::neighbour);
    return found != links_.end() && found->neighbour == neighbour ? &*found : nullptr;
  }

  // How many neighbours the entity has in this role, and at least 1.
  [[nodiscard]] std::uint32_t Crowd(Role role) const {
    const auto found = std::ranges::lower_bound(roles_, role, {}, &RoleCount::role);
    return found != roles_.end() && found->role == role ? found->neighbours : 1;
  }

  friend std::size_t HeapBytes(const Node& node);

 private:
  std::vector<Fact> facts_;
  std::vector<Link> links_;
  std::vector<RoleCount> roles_;
  std::vector<EntityId> types_;
  std::array<Kind, kMaxKinds> kinds_{};
  std::uint8_t kind_count_ = 0;
  bool dated_ = false;
};

}  // namespace hydrastore::align
