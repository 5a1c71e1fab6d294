#pragma once

#include "align/evidence/terms.h"
#include "align/world.h"

namespace hydrastore::align {

// Whether two entities are the kinds of thing that matches are: a person is seldom a city.
void MeasureKinds(const Statistics& statistics, const Node& ours, const Node& theirs, Terms& terms);

// Whether the graphs state types for both that they are known to tell apart.
bool TypesDiffer(const Beliefs& beliefs, const Node& ours, const Node& theirs);

}  // namespace hydrastore::align
