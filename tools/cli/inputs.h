#pragma once

#include <string>
#include <vector>

#include "hydrastore/write.h"
#include "tools/cli/bad_rows.h"
#include "tools/cli/commands.h"
#include "tools/formats/readers.h"

// Reading whole files, with progress, warnings and bad rows on standard error.
namespace hydrastore::cli {

// Lasts while one command reads its files.
class Reading {
 public:
  explicit Reading(const InputOptions& options, bool dry_run = false);

  [[nodiscard]] const formats::Observer& observer() const { return observer_; }

  // Throws if there were bad rows that are not to be skipped.
  void Finish() { bad_rows_.Finish(); }

 private:
  BadRows bad_rows_;
  formats::Observer observer_;
};

Write LoadGraph(const GraphFiles& files, const InputOptions& options = {}, bool dry_run = false);
Write LoadRetractions(const GraphFiles& files, const InputOptions& options, bool dry_run);
std::vector<formats::Link> LoadLinks(const std::string& path, const InputOptions& options,
                                     Verdict usual);
std::vector<formats::Link> LoadGold(const EvalCommand& command);

struct MatchInputs {
  Write source;
  Write target;
  std::vector<formats::Link> seeds;
  std::vector<formats::Link> test_links;  // For the scorer alone.
};
MatchInputs LoadMatch(const MatchCommand& command);

}  // namespace hydrastore::cli
