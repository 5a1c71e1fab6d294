#pragma once

#include <string_view>
#include <vector>

#include "hydrastore/explanation.h"
#include "store/store.h"

namespace hydrastore::api {

// As Database::Explain.
std::vector<Explanation> Explain(const store::View& view, std::string_view graph,
                                 std::string_view id, std::string_view other_id);

}  // namespace hydrastore::api
