#include "tools/cli/scorer.h"

#include <algorithm>

namespace hydrastore::cli {
namespace {

double Share(auto part, std::uint64_t whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

}  // namespace

Scorer::Scorer(std::span<const formats::Link> gold) {
  for (const auto& [source, target] : gold) {
    if (targets_of_[source].insert(target).second) ++gold_;
    targets_.insert(target);
  }
}

void Scorer::Add(const Alignment& source) {
  const auto gold = targets_of_.find(source.id);
  const bool in_gold = gold != targets_of_.end();
  const bool seeded = std::ranges::any_of(source.matches, &Match::judged);
  if (in_gold) gold_seen_ += gold->second.size();
  if (in_gold && seeded) gold_seeded_ += gold->second.size();

  std::size_t rank = 0;
  for (const Match& match : source.matches) {
    ++rank;
    const bool right = in_gold && gold->second.contains(match.id);
    if (right && rank <= kRanksScored) {
      if (rank == 1) ++first_;
      ++ranked_;
      reciprocal_ranks_ += Share(1, rank);
    }
    if (!match.accepted || seeded) continue;  // What a person linked is not the engine's doing.
    if (right) {
      ++right_;
    } else if (in_gold || targets_.contains(match.id)) {
      ++wrong_;
    } else {
      ++unjudged_;
    }
  }
}

Scores Scorer::Total() const {
  return {.hits1 = Share(first_, gold_),
          .hits10 = Share(ranked_, gold_),
          .mrr = Share(reciprocal_ranks_, gold_),
          .precision = Share(right_, right_ + wrong_),
          .recall = Share(right_, gold_),
          .f1 = Share(2 * right_, right_ + wrong_ + gold_),
          .gold_links = gold_,
          .unjudged_links = unjudged_,
          .gold_missing = gold_ - gold_seen_,
          .gold_seeded = gold_seeded_};
}

}  // namespace hydrastore::cli
