#pragma once

#include "align/batcher.h"
#include "align/world.h"

namespace hydrastore::align {

// Gives every entity and role a new walk vector. The two entities of a seed are one place, so that
// walks cross between the graphs there, and most walks start where the doubt is.
void TrainStructure(World& world, Batcher& batcher);

// The walk vector of an entity that is newer than the training, with all others held still: that
// of its counterpart or, failing that, one from its neighbours.
store::WalkVector NewcomersWalkVector(const World& world, Side side, EntityId entity);

}  // namespace hydrastore::align
