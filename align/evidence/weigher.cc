#include "align/evidence/weigher.h"

#include "align/encode/encoder.h"
#include "align/evidence/kinds.h"
#include "align/evidence/names.h"
#include "align/evidence/timelines.h"

namespace hydrastore::align {

namespace {

// The log odds that an entity has no counterpart, as the two graphs' shares of such entities
// have it. Neither outcome is ever ruled out.
float LooseEnds(const std::array<float, 2>& loose) {
  constexpr float kLeastLoose = 0.02F;
  constexpr float kLeastMatched = 0.05F;
  float log_odds = 0;
  for (const float share : loose) {
    log_odds += std::log(share + kLeastLoose) - std::log(1 - share + kLeastMatched) / 2;
  }
  return log_odds;
}

// What one fact in common earns, as far as the two have nothing else: the strongest shared link or,
// where no neighbour is shared, the dates of one of their `intervals`.
float OneFactInCommon(const Terms& terms, std::size_t intervals) {
  const float link = 4 * terms[kStrongestLink] * Isolation(terms);
  const float dates = (2 * (terms[kYearsAlike] + terms[kRareYearSpans]) + terms[kFineDatesAlike]) /
                      static_cast<float>(std::max<std::size_t>(intervals, 1));
  return link + dates * std::clamp(1 - terms[kCovered] / 2, 0.F, 1.F);
}

// Not fitted, so only a rough probability.
float LogOddsOfCsls(float csls) { return 15 * (csls - 0.3F); }

}  // namespace

void Weigher::Focus(EntityId source) {
  loose_ends_ = LooseEnds(world_.statistics.generation().loose);
  hope_ = Hope(world_);
  source_ = source;
  dated_ = world_.entities.node(kSource, source).dated();
  named_ = !world_.entities.label(kSource, source).names.empty();
  name_vector_ = NameVector(world_, kSource, source);
  opinion_ = world_.opinions.Of(source);
  links_.Focus(source);
  vicinity_.Focus(source);
}

void Weigher::Prefetch(std::span<const EntityId> targets) const {
  const EntityCache& entities = world_.entities;
  for (const EntityId target : targets) {
    const Node& node = entities.node(kTarget, target);
    __builtin_prefetch(node.links().data());
    __builtin_prefetch(node.facts().data());
    if (dated_) __builtin_prefetch(entities.timeline(kTarget, target)[store::kYears].data());
    if (named_) __builtin_prefetch(entities.label(kTarget, target).names.data());
  }
}

Terms Weigher::Measure(EntityId target, const Node& node, const Standing& standing,
                       const Timeline* timeline) {
  const EntityCache& entities = world_.entities;
  const Statistics& statistics = world_.statistics;
  Terms terms{};
  terms[kBias] = 1;
  terms[kLooseEnds] = loose_ends_;
  terms[kOverlap] = statistics.log_overlap();
  links_.Measure(target, node, standing, terms);
  vicinity_.Measure(node, standing, terms);
  const Node& ours = entities.node(kSource, source_);
  const Node& whole = entities.node(kTarget, target);
  MeasureKinds(statistics, ours, whole, terms);
  if (named_) {
    MeasureNames(entities.label(kSource, source_), entities.label(kTarget, target),
                 entities.entities(), terms);
  }
  if (!name_vector_.empty()) {
    const std::span<const float> theirs = NameVector(world_, kTarget, target);
    if (!theirs.empty()) MeasureNameVectors(Dot(name_vector_, theirs), terms);
  }
  terms[kOneDated] = dated_ != node.dated() ? 1 : 0;
  std::size_t intervals = 0;
  if (dated_) {
    const Timeline& own = entities.timeline(kSource, source_);
    MeasureTimelines(own, *timeline, terms);
    intervals = std::max(own[store::kYearSpans].size(), (*timeline)[store::kYearSpans].size());
  }
  if (terms[kColleagues] != 0) terms[kColleagues] *= OneFactInCommon(terms, intervals);
  if (TypesDiffer(world_.beliefs, ours, whole)) terms[kOtherType] = -EarnedByNames(terms);

  for (std::size_t objection = 0; objection < kObjections; ++objection) {
    terms[kFirstObjection + objection] *= statistics.Force(objection);
  }
  // Two graphs may tell of different times in the lives of the same things.
  const float same_times = std::min(statistics.Force(kNoYearInCommon - kFirstObjection),
                                    statistics.Force(kOtherEra - kFirstObjection));
  for (const Term term : {kBothDated, kBothDays, kErasApart}) terms[term] *= same_times;
  return terms;
}

Terms Weigher::Measure(EntityId target) {
  const EntityCache& entities = world_.entities;
  return Measure(target, entities.node(kTarget, target), world_.beliefs.standing(kTarget, target),
                 dated_ ? &entities.timeline(kTarget, target) : nullptr);
}

float Weigher::Hopeful(const Terms& terms) const { return align::LogOdds(terms) + hope_; }

float Weigher::LogOdds(EntityId target) {
  if (world_.stages.evidence) return WithVerdict(target, Hopeful(Measure(target)));
  return WithVerdict(target, LogOddsOfCsls(Csls(world_, source_, target)));
}

std::optional<float> Weigher::LogOddsIfSupported(EntityId target) {
  if (!world_.stages.evidence) {
    const auto& encodings = world_.dense.encodings;
    const bool both =
        !encodings[kSource][source_].vector.empty() && !encodings[kTarget][target].vector.empty();
    return both ? std::optional(LogOdds(target)) : std::nullopt;
  }
  const Terms terms = Measure(target);
  if (!AnythingShared(terms)) return std::nullopt;
  return WithVerdict(target, Hopeful(terms));
}

float Weigher::LogOdds(EntityId target, const Node& trimmed) {
  if (!world_.stages.evidence) {
    const float csls = Csls(world_, source_, target, Encode(world_, kTarget, target, trimmed));
    return WithVerdict(target, LogOddsOfCsls(csls));
  }
  Standing standing = world_.beliefs.standing(kTarget, target);
  SumNeighbours(world_, kTarget, trimmed, standing);
  const Timeline timeline = world_.entities.TimelineOf(kTarget, trimmed);
  return WithVerdict(target, Hopeful(Measure(target, trimmed, standing, &timeline)));
}

}  // namespace hydrastore::align
