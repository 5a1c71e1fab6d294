#pragma once

#include <span>
#include <vector>

#include "align/fuse/reasoner.h"
#include "align/world.h"

namespace hydrastore::align {

// The layers' choices, where they differ; else nothing.
std::vector<EntityId> Conflict(std::span<const EntityId> selected);

// Has the reasoner select a target in each of a doubtful source's layers, and resolve any conflict
// among those. A settled source is only supplemented.
store::Fusion Fuse(const World& world, Reasoner& reasoner, EntityId source,
                   std::vector<Member> retrieved);

}  // namespace hydrastore::align
