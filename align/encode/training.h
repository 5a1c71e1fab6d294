#pragma once

#include "align/batcher.h"
#include "align/world.h"

namespace hydrastore::align {

// Trains every encoder afresh, with the judged and the confident pairs as seeds. Afterwards each
// entity has a walk vector, and is yet to be encoded.
void TrainEncoders(World& world, Batcher& batcher);

}  // namespace hydrastore::align
