#pragma once

#include <span>

#include "hydrastore/database.h"
#include "tools/cli/commands.h"

namespace hydrastore::cli {

// Fails if a row of a review file is not about the entities that the review showed.
Result<> CheckReviewed(const Database& database, const GraphPair& graphs,
                       std::span<const formats::Link> links);

}  // namespace hydrastore::cli
