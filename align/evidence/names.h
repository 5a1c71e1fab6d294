#pragma once

#include "align/evidence/terms.h"
#include "align/memory/profile.h"

namespace hydrastore::align {

// How alike two entities' names are, by the closest pair of their aliases.
void MeasureNames(const Label& ours, const Label& theirs, Terms& terms);

}  // namespace hydrastore::align
