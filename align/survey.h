#pragma once

#include "align/batcher.h"
#include "store/derived.h"

namespace hydrastore::align {

// Adds to a generation what takes a look at the unmatched entities too: how far the graphs
// overlap, which kinds of thing match, and which objections to names hold good.
void Survey(const World& world, Batcher& batcher, store::Generation& generation);

}  // namespace hydrastore::align
