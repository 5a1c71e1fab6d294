#pragma once

#include <string>
#include <vector>

#include "hydrastore/write.h"
#include "tools/cli/commands.h"
#include "tools/formats/readers.h"

// Reading whole files, with progress and warnings on standard error.
namespace hydrastore::cli {

Write LoadGraph(const GraphFiles& files);
Write LoadRetractions(const GraphFiles& files);
std::vector<formats::Link> LoadLinks(const std::string& path);

}  // namespace hydrastore::cli
