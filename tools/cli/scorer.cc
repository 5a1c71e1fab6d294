#include "tools/cli/scorer.h"

#include <algorithm>
#include <cmath>

namespace hydrastore::cli {
namespace {

double Share(auto part, std::uint64_t whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

}  // namespace

std::optional<Estimate> EstimatePrecision(const GraphStatus& graph) {
  constexpr double kZ = 1.96;
  const auto size = static_cast<double>(graph.sampled_right + graph.sampled_wrong);
  if (size == 0) return std::nullopt;
  const double share = static_cast<double>(graph.sampled_right) / size;
  const double centre = (size * share + kZ * kZ / 2) / (size + kZ * kZ);
  const double margin = kZ * std::sqrt(size * share * (1 - share) + kZ * kZ / 4) / (size + kZ * kZ);
  return Estimate{share, std::max(0.0, centre - margin), std::min(1.0, centre + margin)};
}

Scorer::Scorer(std::span<const formats::Link> gold) {
  for (const formats::Link& link : gold) {
    if (link.verdict == Verdict::kSame) {
      if (targets_of_[link.source].insert(link.target).second) ++gold_;
      targets_.insert(link.target);
    } else if (link.verdict == Verdict::kDifferent) {
      different_.emplace(link.source, link.target);
    } else if (link.verdict == Verdict::kNoCounterpart) {
      link.source.empty() ? targets_.insert(link.target) : unmatched_.insert(link.source);
    }
  }
}

void Scorer::Add(const Alignment& source) {
  const auto gold = targets_of_.find(source.id);
  const bool in_gold = gold != targets_of_.end();
  const bool unmatched = unmatched_.contains(source.id);
  const bool seeded = std::ranges::any_of(source.matches, &Match::judged);
  if (in_gold) gold_seen_ += gold->second.size();
  if (in_gold && seeded) gold_seeded_ += gold->second.size();

  std::size_t rank = 0;
  for (const Match& match : source.matches) {
    ++rank;
    const bool right = in_gold && gold->second.contains(match.id);
    if (right && rank <= kRanksScored) {
      if (rank == 1) hits_.push_back({source.id, match.id});
      ++ranked_;
      reciprocal_ranks_ += Share(1, rank);
    }
    if (rank == 1 && (in_gold || unmatched) && match.confidence > 0.5) {
      ++guesses_;
      overconfidence_.at(std::min(9, static_cast<int>(match.confidence * 10))) +=
          match.confidence - (right ? 1 : 0);
    }
    if (!match.accepted || seeded) continue;  // What a person linked is not the engine's doing.
    if (unmatched) ++unmatched_linked_;
    if (right) {
      ++right_;
    } else if (in_gold || unmatched || targets_.contains(match.id) ||
               different_.contains({source.id, match.id})) {
      ++wrong_;
    } else {
      ++unjudged_;
    }
  }
}

Scores Scorer::Total() const {
  double error = 0;
  for (const double excess : overconfidence_) error += std::abs(excess);
  return {.hits1 = Share(hits_.size(), gold_),
          .hits10 = Share(ranked_, gold_),
          .mrr = Share(reciprocal_ranks_, gold_),
          .precision = Share(right_, right_ + wrong_),
          .recall = Share(right_, gold_),
          .f1 = Share(2 * right_, right_ + wrong_ + gold_),
          .gold_links = gold_,
          .unjudged_links = unjudged_,
          .gold_missing = gold_ - gold_seen_,
          .gold_seeded = gold_seeded_,
          .gold_unmatched = unmatched_.size(),
          .unmatched_linked = Share(unmatched_linked_, unmatched_.size()),
          .ece = Share(error, guesses_)};
}

}  // namespace hydrastore::cli
