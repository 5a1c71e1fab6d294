#pragma once

#include <string_view>
#include <vector>

#include "hydrastore/inspection.h"
#include "store/store.h"

// As Database::Inspect.
namespace hydrastore::api {

std::vector<EntityInspection> Inspect(const store::View& view, std::string_view graph,
                                      std::string_view id);
StoreInspection Inspect(const store::Store& store);

}  // namespace hydrastore::api
