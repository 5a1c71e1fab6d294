#pragma once

#include <array>
#include <vector>

#include "align/evidence/terms.h"
#include "bench/fit/job.h"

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
  bool alone = false;
  bool must_match = false;  // "No match" is not on offer, so only the ranking counts.
  bool look_alike = false;  // It was invented to be taken for another.
};

struct Examples {
  std::array<std::vector<Choice>, 2> choices;  // By side: of each hidden entity.
  std::array<float, 2> loose{};                // As the engine estimates them.
  std::vector<formats::Link> confident;        // The engine's links, the seeds among them.
};

// Aligns a job with the weights in the build.
Examples Collect(Job job);

}  // namespace hydrastore::bench
