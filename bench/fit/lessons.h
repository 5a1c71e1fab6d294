#pragma once

#include <filesystem>
#include <vector>

#include "bench/fit/examples.h"

// What the weights are fitted on. Only seeds and invented entities are ever taken for the truth,
// and test links are never read.
namespace hydrastore::bench {

// A data set with half of its seeds hidden: whole, cut into two graphs that barely overlap, and
// with a thin target.
std::vector<Choice> LearnFromDataSet(const std::filesystem::path& data_set);

// Lists of office holders, from a handful to thousands.
std::vector<Choice> LearnFromInventedJobs();

}  // namespace hydrastore::bench
