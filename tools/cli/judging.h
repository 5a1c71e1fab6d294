#pragma once

#include <functional>
#include <span>
#include <string>

#include "hydrastore/database.h"
#include "tools/cli/commands.h"
#include "tools/cli/reports.h"

namespace hydrastore::cli {

// Commits the rows of a links file, under `author` where they name none. A judgement of an unknown
// entity is kept for when that comes, but earns a warning, as the ID may be a mistake.
Result<LinkReport> JudgeLinks(Database& database, const GraphPair& graphs,
                              std::span<const formats::Link> links, const std::string& author,
                              WriteOptions options,
                              const std::function<void(const std::string&)>& warn);

}  // namespace hydrastore::cli
