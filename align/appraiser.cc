#include "align/appraiser.h"

#include <algorithm>
#include <cmath>

#include "align/intersect.h"
#include "hydrastore/alignment.h"

namespace hydrastore::align {
namespace {

constexpr std::size_t kNominees = 24;
constexpr std::size_t kFewNominees = 6;
constexpr float kMaxLogOdds = 80;  // Its odds still fit a float.

// A target that a rival holds stays on the list at this discount, since the rival may yet lose it.
constexpr double kHeldDiscount = 1e-3;

float ClaimOn(std::span<const Candidate> candidates, EntityId target) {
  const auto found = std::ranges::find(candidates, target, &Candidate::target);
  return found == candidates.end() ? 0 : found->claim;
}

}  // namespace

std::span<const Candidate> Appraiser::Appraise(EntityId source, Depth depth,
                                               std::span<const Suggestion> suggestions) {
  const auto present = world_.beliefs.candidates(source);
  candidates_.clear();
  for (const EntityId target : world_.entities.givens(source).same) {
    candidates_.push_back({target, kCertain, ClaimOn(present, target), 1});
  }
  if (!candidates_.empty() || world_.beliefs.standing(kSource, source).alone != 0)
    return candidates_;

  nominees_.clear();
  for (const Suggestion& suggestion : suggestions) nominees_.push_back(suggestion.target);
  for (const Candidate& candidate : present) {
    const bool matters = candidate.claim > 0 || &candidate == present.data();
    if (depth == Depth::kSearch || matters || IsOutdated(world_, source, candidate.target)) {
      nominees_.push_back(candidate.target);
    }
  }
  if (depth == Depth::kSearch) nominator_.Nominate(kSource, source, kNominees, nominees_);
  SortUnique(nominees_);

  for (const Candidate& candidate : present) {
    if (!std::ranges::binary_search(nominees_, candidate.target)) candidates_.push_back(candidate);
  }
  Weigh(source);
  if (candidates_.size() > kMaxCandidates) KeepBest();
  return candidates_;
}

void Appraiser::Weigh(EntityId source) {
  const auto present = world_.beliefs.candidates(source);
  std::erase_if(nominees_, [&](EntityId target) { return !MayPair(world_, source, target); });
  weigher_.Focus(source);
  weigher_.Prefetch(nominees_);
  for (const EntityId target : nominees_) {
    if (const std::optional<float> log_odds = weigher_.LogOddsIfSupported(target)) {
      candidates_.push_back(
          {target, std::min(*log_odds, kMaxLogOdds), ClaimOn(present, target), 0});
    }
  }
}

void Appraiser::KeepBest() {
  for (Candidate& candidate : candidates_) {
    const double free = 1 / world_.beliefs.claims(candidate.target).sum.Without(candidate.claim);
    candidate.probability =
        static_cast<float>(std::exp(candidate.log_odds) * std::max(free, kHeldDiscount));
  }
  SortByProbability(candidates_);
  candidates_.resize(kMaxCandidates);
  // Those were only ranks, which a checkpoint before the bid must not save as beliefs.
  for (Candidate& candidate : candidates_) candidate.probability = 0;
}

void Appraiser::Suggest(EntityId target, Depth depth, std::vector<Suggestion>& suggestions) {
  nominees_.clear();
  nominator_.Nominate(kTarget, target, depth == Depth::kSearch ? kNominees : kFewNominees,
                      nominees_);
  SortUnique(nominees_);
  for (const EntityId source : nominees_) {
    if (HasAChance(source, target) && ClaimOn(world_.beliefs.candidates(source), target) == 0) {
      suggestions.push_back({source, target});
    }
  }
}

// Weighing the one pair costs far less than the visit that it mostly spares.
bool Appraiser::HasAChance(EntityId source, EntityId target) {
  constexpr float kHopeless = 7;  // So far behind, it would not even claim the target.
  const Standing& standing = world_.beliefs.standing(kSource, source);
  if (standing.alone != 0 || !MayPair(world_, source, target)) return false;
  weigher_.Focus(source);
  const std::optional<float> log_odds = weigher_.LogOddsIfSupported(target);
  const bool is_held =
      IsSettled(standing) && !IsOutdated(world_, source, standing.guesses[0].other);
  const float to_beat = is_held ? standing.log_odds : std::min(standing.log_odds, 0.F);
  return log_odds && *log_odds > to_beat - kHopeless;
}

}  // namespace hydrastore::align
