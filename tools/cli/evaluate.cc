#include "tools/cli/evaluate.h"

#include <absl/strings/str_cat.h>

#include "tools/cli/or_throw.h"
#include "tools/cli/scenarios.h"
#include "tools/cli/terminal.h"

namespace hydrastore::cli {

Scores Evaluate(const Database& database, const GraphPair& graphs,
                std::span<const formats::Link> gold) {
  Scorer scorer(gold);
  OrThrow(database.Export(graphs.source, graphs.target, Scorer::kRanksScored,
                          [&](const Alignment& source) { scorer.Add(source); }));
  Scores scores = scorer.Total();
  scores.scenarios = ScoreScenarios(database, graphs, gold, scorer.hits());
  if (scores.gold_missing > 0) {
    Say(absl::StrCat("gold links whose source is not in the graph ", graphs.source,
                     " count as misses: ", scores.gold_missing, " of ", scores.gold_links));
  }
  if (scores.gold_seeded > 0) {
    Say(absl::StrCat(
        "gold links whose source was linked by a person count for Hits and MRR, but not",
        " for recall: ", scores.gold_seeded, " of ", scores.gold_links));
  }
  return scores;
}

}  // namespace hydrastore::cli
