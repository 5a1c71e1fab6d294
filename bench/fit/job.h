#pragma once

#include <vector>

#include "hydrastore/write.h"
#include "tools/formats/readers.h"

namespace hydrastore::bench {

// Two graphs to align, and what is known of the answer.
struct Job {
  Write source;
  Write target;
  std::vector<formats::Link> shown;  // The engine gets these as seeds.
  // Where a graph lacks one end of these, the other end has no counterpart.
  std::vector<formats::Link> hidden;
  // Beliefs are not fed back, as at the start of an alignment, when dates and names stand alone.
  bool cold = false;
};

}  // namespace hydrastore::bench
