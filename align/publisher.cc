#include "align/publisher.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "align/evidence/weigher.h"
#include "hydrastore/alignment.h"
#include "store/feed.h"

namespace hydrastore::align {
namespace {

using store::Answer;

// What is left of a hopeful belief without the hope: the pair's true chance
// against "no match", over its hopeful one.
float Caution(const World& world, float log_odds) {
  const double no_match = std::exp(-double{log_odds});
  return static_cast<float>((1 + no_match) / (1 + no_match * std::exp(Hope(world))));
}

Answer ToAnswer(const World& world, Side side, EntityId source, const Candidate& candidate) {
  const bool given = candidate.log_odds == kCertain;
  // Rounded, so that the many tiny movements of a write need not be published.
  const float confidence =
      std::round(candidate.probability * Caution(world, candidate.log_odds) * 1e4F) / 1e4F;
  // A link is each end's first choice, which keeps links one to one at any minimum.
  const bool accepted =
      given || (confidence >= static_cast<float>(world.settings.min_confidence) &&
                Leader(world, source) == candidate.target &&
                world.beliefs.claims(candidate.target).leaders[0].source == source);
  const bool judged =
      given && world.entities.givens(source).RulingOn(candidate.target) == store::Ruling::kSame;
  return {side == kSource ? candidate.target : source, confidence, accepted, judged};
}

const Answer* AnswerOn(std::span<const Answer> answers, EntityId other) {
  const auto found = std::ranges::find(answers, other, &Answer::other);
  return found == answers.end() ? nullptr : &*found;
}

std::vector<Answer> SourcesAnswers(const World& world, EntityId source) {
  std::vector<Answer> answers;
  answers.reserve(world.beliefs.candidates(source).size());
  for (const Candidate& candidate : world.beliefs.candidates(source)) {
    answers.push_back(ToAnswer(world, kSource, source, candidate));
  }
  return answers;
}

// What it showed `before` still holds of the sources that have not `moved`, which need not be read.
std::vector<Answer> TargetsAnswers(const World& world, EntityId target,
                                   std::span<const Answer> before, const EntitySet& moved) {
  std::vector<Answer> answers;
  const Claims& claims = world.beliefs.claims(target);
  const auto given =
      static_cast<std::size_t>(std::ranges::count(claims.list, kCertain, &Claim::odds));
  const std::vector<Claim> strongest = claims.Strongest(given > 0 ? given : kMaxCandidates);
  answers.reserve(strongest.size());
  for (const Claim& claim : strongest) {
    if (const Answer* shown = AnswerOn(before, claim.source);
        shown != nullptr && !moved.Contains(claim.source)) {
      answers.push_back(*shown);
      continue;
    }
    for (const Candidate& candidate : world.beliefs.candidates(claim.source)) {
      if (candidate.target == target)
        answers.push_back(ToAnswer(world, kTarget, claim.source, candidate));
    }
  }
  return answers;
}

// The best first. Literals are evidence, and have no answers.
std::vector<Answer> Answers(const World& world, Side side, EntityId entity,
                            std::span<const Answer> before, const EntitySet& moved) {
  if (world.entities.IsLiteral(side, entity)) return {};
  std::vector answers = side == kSource ? SourcesAnswers(world, entity)
                                        : TargetsAnswers(world, entity, before, moved);
  store::SortAnswers(answers);
  return answers;
}

// Whether a source holds a target depends on who else claims it.
void AddLeaders(const World& world, std::array<EntitySet, 2>& unpublished, Batcher& batcher) {
  batcher.ForEach(unpublished[kTarget].Sorted(), [&](Batch targets) {
    for (const EntityId target : targets) {
      for (const Claim& claim : world.beliefs.claims(target).leaders) {
        // A confidence is below its odds.
        if (claim.odds > world.settings.min_confidence) unpublished[kSource].Insert(claim.source);
      }
    }
  });
}

// A target shows the answers of the sources that claim it.
void ShowAtTargets(const World& world, EntityId source, std::span<const Answer> before,
                   std::span<const Answer> after, EntitySet& targets) {
  for (const Candidate& candidate : world.beliefs.candidates(source)) {
    const Answer* old = AnswerOn(before, candidate.target);
    const Answer* now = AnswerOn(after, candidate.target);
    if (candidate.claim > 0 && (old == nullptr || now == nullptr || *old != *now))
      targets.Insert(candidate.target);
  }
}

}  // namespace

std::vector<store::Event> Publisher::Publish(store::Transaction& transaction) {
  auto& unpublished = agenda_.unpublished;
  AddLeaders(world_, unpublished, batcher_);
  std::vector<store::Event> events;
  for (const Side side : kSides) {
    const store::Key answers = store::AnswersKey(world_.graphs, side);
    shown_[side].Grow(world_.entities.size(side));
    const auto shown = [&](EntityId entity) -> const std::vector<Answer>& {
      return shown_[side].Get(entity, [&] { return view_.GetItems<Answer>(answers.With(entity)); });
    };
    batcher_.Map(
        unpublished[side].Sorted(),
        [&](unsigned /*worker*/, EntityId entity) {
          return Answers(world_, side, entity, shown(entity), unpublished[kSource]);
        },
        [&](EntityId entity, std::vector<Answer> after) {
          const std::vector<Answer>& before = shown(entity);
          if (before == after) return;
          transaction.PutItems(answers.With(entity), after);
          if (side == kSource) {
            store::CompareAnswers(world_.graphs, entity, before, after, events);
            ShowAtTargets(world_, entity, before, after, unpublished[kTarget]);
          }
          shown_[side].Replace(entity, std::move(after));
        });
    transaction.Spill();
  }
  return events;
}

void Publisher::Clear() {
  for (auto& table : shown_) table.Clear();
}

std::size_t Publisher::bytes() const { return shown_[kSource].bytes() + shown_[kTarget].bytes(); }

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
