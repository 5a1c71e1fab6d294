#pragma once

#include <span>

#include "hydrastore/database.h"
#include "tools/cli/commands.h"
#include "tools/cli/scorer.h"

namespace hydrastore::cli {

// Scores the alignment, and warns of gold links that cannot count in full.
Scores Evaluate(const Database& database, const GraphPair& graphs,
                std::span<const formats::Link> gold);

}  // namespace hydrastore::cli
