#pragma once

#include "align/evidence/terms.h"
#include "align/memory/profile.h"

namespace hydrastore::align {

// How alike two entities' dates are, whatever the facts are about. It needs no matched neighbour,
// so it is what starts an alignment that has neither seeds nor names. The names are measured first.
void MeasureTimelines(const Timeline& ours, const Timeline& theirs, Terms& terms);

}  // namespace hydrastore::align
