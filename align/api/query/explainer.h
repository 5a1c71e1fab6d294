#pragma once

#include <string_view>
#include <vector>

#include "align/api/query/evidence_report.h"

namespace hydrastore::api {

// Either end may be kNoEntity.
Explanation ExplainPair(const PairReader& reader, Ends ends);

// As Database::Explain.
std::vector<Explanation> Explain(const store::View& view, std::string_view graph,
                                 std::string_view id, std::string_view other_id);

}  // namespace hydrastore::api
