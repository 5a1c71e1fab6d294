#pragma once

#include <span>
#include <vector>

#include "align/fuse/reasoner.h"
#include "align/world.h"

namespace hydrastore::align {

// The layers' choices, where they differ; else nothing.
std::vector<EntityId> Conflict(std::span<const EntityId> selected);

// Has the reasoner, focused on the source, select a target in each layer and resolve any conflict
// among those. It reads `fusion.retrieved`, and fills in the choices.
void Choose(const World& world, Reasoner& reasoner, EntityId source, store::Fusion& fusion);

// Chooses for a doubtful source. A settled source is only supplemented.
store::Fusion Fuse(const World& world, Reasoner& reasoner, EntityId source,
                   std::vector<Member> retrieved);

}  // namespace hydrastore::align
