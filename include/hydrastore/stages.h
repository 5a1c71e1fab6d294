#pragma once

#include <array>
#include <string_view>
#include <utility>

namespace hydrastore {

// The parts of the pipeline that run. Switch one off to measure what it adds, or `dense` to save
// time and space. docs/method.md describes each.
struct Stages {
  bool structure = true;   // The encoder of walks.
  bool time = true;        // The encoders of years, months and days.
  bool projection = true;  // Targets masked to a source's dates and relations.
  bool retrieval = true;   // The search among projections, and so the layers L2 and L3.
  bool fusion = true;      // The reasoner, and inferred links as seeds.
  bool dense = true;       // All that needs a vector: encoders, projections, bank and reasoner.
  bool evidence = true;    // Shared neighbours, dates and names. Without them, vectors decide.

  bool operator==(const Stages&) const = default;
};

inline constexpr std::array<std::pair<std::string_view, bool Stages::*>, 7> kStageNames = {{
    {"structure", &Stages::structure},
    {"time", &Stages::time},
    {"projection", &Stages::projection},
    {"retrieval", &Stages::retrieval},
    {"fusion", &Stages::fusion},
    {"dense", &Stages::dense},
    {"evidence", &Stages::evidence},
}};

}  // namespace hydrastore
