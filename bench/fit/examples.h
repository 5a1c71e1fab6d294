#pragma once

#include <filesystem>
#include <vector>

#include "align/evidence/terms.h"

namespace hydrastore::bench {

struct Option {
  align::Terms terms;
  double offset;  // The log of what the competition leaves of its odds.
  bool right;
};

// One entity's choice among its candidates and "no match", with the answer known.
struct Choice {
  std::vector<Option> options;
  double weight = 1;
};

// Aligns a data set with half of its seeds hidden, and returns the choices of their entities, on
// both sides. Some have had their counterpart taken out, so that "no match" is right. `fold`
// (0 or 1) says which half. The weights of the choices sum to about 1. Test links are never read.
std::vector<Choice> CollectChoices(const std::filesystem::path& data_set, unsigned fold);

}  // namespace hydrastore::bench
