#include "align/publisher.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "hydrastore/alignment.h"
#include "store/feed.h"

namespace hydrastore::align {
namespace {

using store::Answer;

// More likely than not, with a margin that keeps rounding from deciding a tie.
constexpr float kAccepted = 0.51F;

Answer ToAnswer(const World& world, Side side, EntityId source, const Candidate& candidate) {
  const bool given = candidate.log_odds == kCertain;
  // Claims settle only to within a tolerance, so the strongest decides between two near 0.5.
  const bool accepted =
      given || (candidate.probability > kAccepted &&
                world.beliefs.claims(candidate.target).leaders[0].source == source);
  const bool judged =
      given && world.entities.givens(source).RulingOn(candidate.target) == store::Ruling::kSame;
  // Rounded, so that the many tiny movements of a write need not be published.
  const float confidence = std::round(candidate.probability * 1e4F) / 1e4F;
  return {side == kSource ? candidate.target : source, confidence, accepted, judged};
}

// The best first. Literals are evidence, and have no answers.
std::vector<Answer> Answers(const World& world, Side side, EntityId entity) {
  std::vector<Answer> answers;
  if (world.entities.IsLiteral(side, entity)) return answers;
  if (side == kSource) {
    for (const Candidate& candidate : world.beliefs.candidates(entity)) {
      answers.push_back(ToAnswer(world, side, entity, candidate));
    }
    return answers;
  }

  const Claims& claims = world.beliefs.claims(entity);
  const auto given =
      static_cast<std::size_t>(std::ranges::count(claims.list, kCertain, &Claim::odds));
  for (const Claim& claim : claims.Strongest(given > 0 ? given : kMaxCandidates)) {
    for (const Candidate& candidate : world.beliefs.candidates(claim.source)) {
      if (candidate.target == entity)
        answers.push_back(ToAnswer(world, side, claim.source, candidate));
    }
  }
  store::SortAnswers(answers);
  return answers;
}

// Whether a source holds a target depends on who else claims it.
void AddLeaders(const World& world, std::array<EntitySet, 2>& unpublished, Batcher& batcher) {
  batcher.ForEach(unpublished[kTarget].Sorted(), [&](Batch targets) {
    for (const EntityId target : targets) {
      for (const Claim& claim : world.beliefs.claims(target).leaders) {
        if (claim.odds > 1) unpublished[kSource].Insert(claim.source);  // Or it cannot be accepted.
      }
    }
  });
}

}  // namespace

std::vector<store::Event> PublishAnswers(const World& world, Agenda& agenda, Batcher& batcher,
                                         const store::View& view, GraphPair pair,
                                         store::Transaction& transaction) {
  AddLeaders(world, agenda.unpublished, batcher);
  std::vector<store::Event> events;
  for (const Side side : kSides) {
    const store::Key answers = store::AnswersKey(pair, side);
    batcher.Map(
        agenda.unpublished[side].Sorted(),
        [&](unsigned /*worker*/, EntityId entity) {
          return std::pair(view.GetItems<Answer>(answers.With(entity)),
                           Answers(world, side, entity));
        },
        [&](EntityId entity, const auto& before_and_after) {
          const auto& [before, after] = before_and_after;
          if (before == after) return;
          transaction.PutItems(answers.With(entity), after);
          if (side == kTarget) return;
          store::CompareAnswers(pair, entity, before, after, events);
          for (const Answer& answer : after) {  // Its target shows it too.
            if (std::ranges::count(before, answer) == 0)
              agenda.unpublished[kTarget].Insert(answer.other);
          }
        });
  }
  return events;
}

std::vector<store::Event> WithdrawAnswers(const store::View& view, GraphPair pair,
                                          store::Transaction& transaction) {
  std::vector<store::Event> events;
  for (const Side side : kSides) {
    const store::Key answers = store::AnswersKey(pair, side);
    view.Scan(answers, answers, [&](std::string_view key, const std::string& record) {
      const auto entity = store::NumberAt<EntityId>(key, answers.bytes().size());
      transaction.Delete(answers.With(entity));
      std::vector<Answer> before;
      DecodeRecord(record, before);
      if (side == kSource) store::CompareAnswers(pair, entity, before, {}, events);
      return true;
    });
  }
  return events;
}

}  // namespace hydrastore::align
