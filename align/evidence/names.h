#pragma once

#include "align/evidence/overlap.h"
#include "align/evidence/terms.h"
#include "align/memory/profile.h"

namespace hydrastore::align {

struct ClosestNames {
  const Name* ours = nullptr;  // Null if either entity has no name.
  const Name* theirs = nullptr;
  Overlap letters{.cosine = -1};
  std::size_t acronym = 0;  // Its letters, if one of their names is another's initials.
};

ClosestNames FindClosestNames(const Label& ours, const Label& theirs);

// How alike two entities' names are, by the closest pair of their aliases. `entities` counts both
// graphs'. The links are measured first. Of kColleagues, this sets only how far the names disagree.
void MeasureNames(const Label& ours, const Label& theirs, float entities, Terms& terms);

// Lets the cosine of two given name vectors stand in for the letters, where it says more than they.
void MeasureNameVectors(float cosine, Terms& terms);

}  // namespace hydrastore::align
