#pragma once

#include <functional>
#include <string_view>

#include "hydrastore/facts.h"
#include "store/store.h"

namespace hydrastore::api {

void VisitFusedFacts(const store::View& view, std::string_view graph, const FactQuery& query,
                     const std::function<void(const FusedFact&)>& visit);

}  // namespace hydrastore::api
