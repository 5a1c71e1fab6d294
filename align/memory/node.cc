#include "align/memory/node.h"

#include <tuple>
#include <utility>

#include "align/memory/lazy_table.h"

namespace hydrastore::align {
namespace {

constexpr std::size_t kMaxTypes = 8;

}  // namespace

Node::Node(EntityId self, std::vector<store::Edge> edges, std::span<const Role> type_roles)
    : facts_(std::move(edges)) {
  std::erase_if(facts_, [self](const Fact& fact) { return fact.neighbour == self; });

  thread_local std::vector<Link> links;
  thread_local std::vector<Role> roles;
  links.clear();
  roles.clear();
  for (std::uint32_t at = 0; at < facts_.size(); ++at) {
    Fact& fact = facts_[at];
    fact.start = fact.start.Unpadded();
    fact.end = fact.end.Unpadded();
    dated_ |= fact.start.known() || fact.end.known();
    const bool new_link = links.empty() || links.back().neighbour != fact.neighbour;
    if (new_link) links.push_back({fact.neighbour, fact.role, at, 0});
    if (new_link || roles.back() != fact.role) roles.push_back(fact.role);
    ++links.back().count;
    if (types_.size() < kMaxTypes && std::ranges::count(type_roles, fact.role) > 0) {
      types_.push_back(fact.neighbour);
    }
    // Where one relation runs both ways, the two ends must agree on a direction.
    if (self < fact.neighbour && fact.role == Opposite(links.back().role) &&
        !store::IsHeadRole(fact.role)) {
      links.back().role = fact.role;
    }
  }
  links_ = links;

  for (const Link& link : links_) {
    if (link.count == 1) continue;
    std::ranges::sort(std::span(facts_).subspan(link.first, link.count), {},
                      [](const Fact& fact) { return std::tie(fact.start, fact.end, fact.role); });
  }
  std::ranges::sort(roles);
  thread_local std::vector<RoleCount> counts;
  counts.clear();
  for (const Role role : roles) {
    if (counts.empty() || counts.back().role != role) counts.push_back({role, 0});
    ++counts.back().neighbours;
  }
  roles_ = counts;
  if (!types_.empty()) {
    kinds_[kind_count_++] = types_.front() | kTypeMark;
    return;
  }
  std::array<RoleCount, kMaxKinds> commonest{};
  std::ranges::partial_sort_copy(roles_, commonest, [](const RoleCount& a, const RoleCount& b) {
    return std::tie(b.neighbours, a.role) < std::tie(a.neighbours, b.role);
  });
  for (const auto [role, neighbours] : commonest) {
    if (neighbours > 0) kinds_[kind_count_++] = role;
  }
}

std::size_t HeapBytes(const Node& node) {
  return HeapBytes(node.facts_) + HeapBytes(node.links_) + HeapBytes(node.roles_) +
         HeapBytes(node.types_);
}

}  // namespace hydrastore::align
