#include "align/intake.h"

#include "align/retrieve/nominator.h"

namespace hydrastore::align {
namespace {

constexpr std::uint32_t kHubDegree = 100;

}  // namespace

void Intake::TakeAll() {
  for (const EntityId source : batcher_.All(kSource)) TakeChange({source, kSource});
  for (const EntityId target : batcher_.All(kTarget)) {
    world_.beliefs.ChangeStanding(kTarget, target).alone = world_.entities.IsAlone(kTarget, target);
    agenda_.Moved(kTarget, target);
  }
}

void Intake::Take(std::span<const store::Change> unfinished,
                  std::span<const store::Change> changes) {
  for (const store::Change change : unfinished) {
    TakeChange(change);
    // It may have been weighed and have no probabilities yet, which its neighbours must not hear.
    if (change.side == kSource) agenda_.to_bid.Insert(change.entity);
  }
  for (const store::Change change : changes) {
    if (change.entity != kNoEntity) {
      TakeChange(change);
    } else {
      for (const EntityId source : batcher_.All(kSource))
        agenda_.unpublished[kSource].Insert(source);
    }
  }
  batcher_.ForEach(agenda_.changed[kTarget].Sorted(), [&](Batch targets) {
    for (const EntityId target : targets) RetakeTwins(target);
  });
  for (const Side side : kSides) {
    batcher_.ForEach(agenda_.changed[side].Sorted(),
                     [&](Batch batch) { feedback_.Restate(side, batch); });
  }
}

void Intake::TakeChange(store::Change change) {
  const auto [entity, side, retracts, facts] = change;
  if (side > kTarget) ThrowStrayNumber();
  Standing& standing = world_.beliefs.ChangeStanding(side, entity);
  bool absorbed = false;
  if (facts != store::Change::kInFull && standing.degree > kHubDegree && IsSettled(standing)) {
    // A few facts more or less do not unsettle a hub. A tenth of its neighbours use up its
    // patience.
    standing.pressure +=
        Patience(standing) * 10 * static_cast<float>(facts) / static_cast<float>(standing.degree);
    absorbed = standing.pressure < Patience(standing);
  }
  // Reading a hub is dear, so one that nobody is nominated through may lack those few facts. None
  // keeps a fact that was retracted.
  if (facts == store::Change::kInFull) {
    world_.entities.Forget(side, entity);
  } else if (!absorbed || retracts != 0 || standing.degree <= kMaxCrowd) {
    world_.entities.ForgetFacts(side, entity);
  }
  if (!absorbed || retracts != 0) agenda_.Written(side, entity);
  if (absorbed) return;
  world_.dense.ForgetCached(side, entity);
  if (facts == store::Change::kInFull) standing.alone = world_.entities.IsAlone(side, entity);
  if (side == kTarget) standing.stamp = run_;
  // If a few more facts unsettle it after all, that setback sends it looking.
  const bool is_minor = IsSettled(standing) && retracts == 0 && facts != store::Change::kInFull &&
                        2 * facts <= standing.degree && !agenda_.changed[side].Contains(entity);
  if (!is_minor) agenda_.renewed[side].Insert(entity);
  agenda_.changed[side].Insert(entity);
  agenda_.Schedule(side, entity);
  agenda_.Moved(side, entity);  // An interrupted run may not have shared its beliefs.
}

// The source that has the target's IRI or value, and any that had it while the target was there.
void Intake::RetakeTwins(EntityId target) {
  const EntityId twin = world_.entities.Twin(kTarget, target);
  if (twin != kNoEntity) TakeChange({twin, kSource});
  for (const auto [source, odds] : world_.beliefs.claims(target).list) {
    if (odds == kCertain &&
        world_.entities.givens(source).RulingOn(target) != store::Ruling::kSame) {
      TakeChange({source, kSource});
    }
  }
}

}  // namespace hydrastore::align
