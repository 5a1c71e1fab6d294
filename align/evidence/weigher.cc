#include "align/evidence/weigher.h"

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

}  // namespace

void Weigher::Focus(EntityId source) {
  loose_ends_ = LooseEnds(world_.statistics.generation().loose);
  source_ = source;
  dated_ = world_.entities.node(kSource, source).dated();
  named_ = !world_.entities.label(kSource, source).names.empty();
  links_.Focus(source);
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

Terms Weigher::Measure(EntityId target) {
  const EntityCache& entities = world_.entities;
  Terms terms{};
  terms[kBias] = 1;
  terms[kLooseEnds] = loose_ends_;
  links_.Measure(target, terms);
  terms[kOneDated] = dated_ != entities.node(kTarget, target).dated() ? 1 : 0;
  if (dated_) {
    MeasureTimelines(entities.timeline(kSource, source_), entities.timeline(kTarget, target),
                     terms);
  }
  if (named_)
    MeasureNames(entities.label(kSource, source_), entities.label(kTarget, target), terms);
  return terms;
}

}  // namespace hydrastore::align
