#pragma once

#include "hydrastore/database.h"
#include "tools/cli/commands.h"

// Hints on standard error. There are none for two graphs of which neither is the reference.
namespace hydrastore::cli {

// For graphs between which there is no link: why, and what would help.
void ExplainNoLinks(const Database& database, const GraphPair& graphs);

// If many IDs are in both graphs, and the evidence does not show that to be chance.
void SuggestSameIds(const Database& database, const GraphPair& graphs);

}  // namespace hydrastore::cli
