#pragma once

#include "hydrastore/database.h"
#include "tools/cli/commands.h"
#include "tools/cli/output.h"

namespace hydrastore::cli {

// Writes the links between two graphs to `output`, as TSV or JSON Lines, and commits it.
void ExportLinks(const Database& database, const GraphPair& graphs, const ExportOptions& options,
                 Output& output);

}  // namespace hydrastore::cli
