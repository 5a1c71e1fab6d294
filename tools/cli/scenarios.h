#pragma once

#include <span>
#include <vector>

#include "hydrastore/database.h"
#include "tools/cli/commands.h"
#include "tools/cli/scorer.h"

namespace hydrastore::cli {

// Hits@1 in the six scenarios of the HyDRA paper. `hits` are the gold links that were ranked first.
std::vector<Scenario> ScoreScenarios(const Database& database, const GraphPair& graphs,
                                     std::span<const formats::Link> gold,
                                     std::span<const formats::Link> hits);

}  // namespace hydrastore::cli
