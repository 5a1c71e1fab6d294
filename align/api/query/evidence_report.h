#pragma once

#include <array>

#include "align/api/query/pair_reader.h"

namespace hydrastore::api {

using Ends = std::array<store::EntityId, 2>;  // By Side.

// Weighs a pair, and fills in its odds, their terms, and the links, dates and names behind those.
void ReportEvidence(const PairReader& reader, Ends ends, Explanation& explanation);

}  // namespace hydrastore::api
