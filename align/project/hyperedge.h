#pragma once

#include <vector>

#include "align/world.h"

namespace hydrastore::align {

struct Projected {
  store::Hyperedge hyperedge;
  std::vector<store::Vector> vectors;  // Of its projections, in their order.
};

// A source's hyperedge: its nearest targets, and the time and relation projections of those and of
// its best candidate. One that keeps the same of a target that was not `written` keeps its vector.
Projected Project(const World& world, EntityId source, std::vector<Member> nearest,
                  const EntitySet& written);

// The projection that a member stands for, unless it is a whole target or has been dropped since.
const Projection* FindProjection(const World& world, const Member& member);

}  // namespace hydrastore::align
