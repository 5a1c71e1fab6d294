#include "align/publisher.h"

#include <algorithm>

#include "hydrastore/alignment.h"

namespace hydrastore::align {
namespace {

// More likely than not, with a margin that keeps rounding from deciding a tie.
constexpr float kAccepted = 0.51F;

}  // namespace

store::Answer Publisher::Answer(Side side, EntityId source, const Candidate& candidate) const {
  const bool given = candidate.log_odds == kCertain;
  // Claims settle only to within a tolerance, so the strongest decides between two near 0.5.
  const bool holds = world_.beliefs.claims(candidate.target).leaders[0].source == source;
  const bool accepted = given || (candidate.probability > kAccepted && holds);
  const bool judged =
      given && world_.entities.givens(source).RulingOn(candidate.target) == store::Ruling::kSame;
  return {side == kSource ? candidate.target : source, candidate.probability, accepted, judged};
}

std::vector<store::Answer> Publisher::Answers(Side side, EntityId entity) const {
  std::vector<store::Answer> answers;
  if (world_.entities.IsLiteral(side, entity)) return answers;
  if (side == kSource) {
    for (const Candidate& candidate : world_.beliefs.candidates(entity)) {
      answers.push_back(Answer(side, entity, candidate));
    }
    return answers;
  }

  const Claims& claims = world_.beliefs.claims(entity);
  const auto given =
      static_cast<std::size_t>(std::ranges::count(claims.list, kCertain, &Claim::odds));
  for (const Claim& claim : claims.Strongest(given > 0 ? given : kMaxCandidates)) {
    for (const Candidate& candidate : world_.beliefs.candidates(claim.source)) {
      if (candidate.target == entity) answers.push_back(Answer(side, claim.source, candidate));
    }
  }
  store::SortAnswers(answers);
  return answers;
}

}  // namespace hydrastore::align
