#include "align/rounds.h"

#include <algorithm>
#include <utility>

namespace hydrastore::align {
namespace {

constexpr float kSearchPressure = 0.4F;  // Under less, a doubtful source looks for no new targets.

// In a run's first rounds most targets are alone only because their sources are still on the way.
constexpr std::uint64_t kRoundsBeforeSeeking = 2;

}  // namespace

Rounds::Rounds(World& world, Agenda& agenda, Batcher& batcher, Feedback& feedback,
               const GenerationClock& clock, AlignReport& report, Announce announce)
    : world_(world),
      agenda_(agenda),
      batcher_(batcher),
      pool_(batcher.pool()),
      feedback_(feedback),
      clock_(clock),
      report_(report),
      announce_(std::move(announce)),
      appraisers_(pool_.size(), Appraiser(world)),
      competition_(world.beliefs, agenda, pool_) {}

void Rounds::PinGivenLinks() {
  batcher_.ForEach(agenda_.changed[kSource].Sorted(), [&](Batch sources) {
    pool_.ForEach(sources.size(), [&](unsigned /*worker*/, std::size_t at) {
      static_cast<void>(world_.entities.givens(sources[at]));
    });
    std::vector<EntityId> pinned;
    for (const EntityId source : sources) {
      const bool was_pinned = world_.beliefs.standing(kSource, source).pinned != 0;
      if (was_pinned || !world_.entities.givens(source).same.empty()) pinned.push_back(source);
    }
    VisitSources(pinned);
  });
  Settle();
}

void Rounds::Next() {
  ++report_.rounds;
  const auto targets = agenda_.to_visit[kTarget].Take();
  batcher_.ForEach(targets, [&](Batch batch) { VisitTargets(batch); });
  std::ranges::sort(agenda_.suggestions);

  const std::vector<EntityId> sources = agenda_.to_visit[kSource].Take();
  std::uint64_t visited = 0;
  batcher_.ForEach(sources, [&](Batch batch) {
    VisitSources(batch);
    announce_(visited += batch.size(), sources.size());
  });
  agenda_.suggestions.clear();
  search_again_ = false;
  for (EntitySet& changed : agenda_.changed) changed.Take();
  for (EntitySet& renewed : agenda_.renewed) renewed.Take();
  Settle();
  for (Appraiser& appraiser : appraisers_) report_.steps += appraiser.TakeSteps();
}

// A target's claimants weigh it again, and one that is new or alone looks for more of them.
void Rounds::VisitTargets(Batch targets) {
  std::vector<EntityId> seeking;
  for (const EntityId target : targets) {
    Standing& standing = world_.beliefs.ChangeStanding(kTarget, target);
    const float pressure = std::exchange(standing.pressure, 0);
    const bool changed = agenda_.changed[kTarget].Contains(target);
    const Claims& claims = world_.beliefs.claims(target);
    for (const Claim& claim : claims.list) {
      if (changed) {
        agenda_.Schedule(kSource, claim.source);
      } else {
        feedback_.Press(kSource, claim.source, pressure * claims.Share(claim) / 2);
      }
    }
    const bool unmatched = report_.rounds > kRoundsBeforeSeeking && standing.matched < 0.5F;
    if (standing.pinned == 0 && standing.alone == 0 &&
        (agenda_.renewed[kTarget].Contains(target) || unmatched))
      seeking.push_back(target);
  }

  std::vector<std::vector<Suggestion>> found(seeking.size());
  pool_.ForEach(seeking.size(), [&](unsigned worker, std::size_t at) {
    const bool renewed = agenda_.renewed[kTarget].Contains(seeking[at]);
    appraisers_[worker].Suggest(seeking[at], renewed ? Depth::kSearch : Depth::kRefresh, found[at]);
  });
  for (const auto& suggestions : found) {
    for (const Suggestion& suggestion : suggestions) {
      agenda_.Schedule(kSource, suggestion.source);
      agenda_.suggestions.push_back(suggestion);
    }
  }
}

void Rounds::VisitSources(Batch sources) {
  for (const EntityId source : sources) {
    world_.beliefs.MarkCandidates(source);
    world_.beliefs.MarkStanding(kSource, source);
    agenda_.to_bid.Insert(source);
    agenda_.unpublished[kSource].Insert(source);
  }
  pool_.ForEach(sources.size(), [&](unsigned worker, std::size_t at) {
    const EntityId source = sources[at];
    Standing& standing = world_.beliefs.marked_standing(kSource, source);
    const float pressure = std::exchange(standing.pressure, 0);
    const bool search = agenda_.renewed[kSource].Contains(source) ||
                        (!IsSettled(standing) && (search_again_ || pressure > kSearchPressure));
    const auto suggested =
        std::ranges::equal_range(agenda_.suggestions, source, {}, &Suggestion::source);
    competition_.Replace(
        worker, source,
        appraisers_[worker].Appraise(source, search ? Depth::kSearch : Depth::kRefresh, suggested));
    standing.stamp = clock_.run();
  });
  competition_.Deliver();
  report_.visits += sources.size();
}

// Lets the weighed sources compete, and shows the outcome to their neighbours.
void Rounds::Settle() {
  const auto bid = [&](Bidding bidding) {
    const std::vector<EntityId> sources = agenda_.to_bid.Take();
    batcher_.ForEach(sources, [&](Batch batch) {
      competition_.Bid(batch, bidding, world_.statistics.generation().loose[kSource]);
    });
    return sources.size();
  };
  // A large competition goes on in the next round. A small one may have none, and is cheap to end.
  constexpr int kPasses = 6;
  constexpr std::size_t kSmall = 1000;
  std::size_t bids = 0;
  for (int pass = 1; !agenda_.to_bid.empty() && (pass <= kPasses || bids < kSmall); ++pass) {
    bids += bid(pass % 4 == 0 ? Bidding::kHalfWay : Bidding::kFull);
  }
  bid(Bidding::kNone);
  batcher_.ForEach(agenda_.to_share[kSource].Sorted(), [&](Batch batch) {
    competition_.AllowForTrades(batch);
    RevisitOutdated(batch);
  });
  for (const Side side : kSides) {
    batcher_.ForEach(agenda_.to_share[side].Take(),
                     [&](Batch batch) { feedback_.Share(side, batch); });
  }
}

// A candidate that had no chance may have come to have one, on odds that no longer hold.
void Rounds::RevisitOutdated(Batch sources) {
  for (const EntityId source : sources) {
    const Standing& standing = world_.beliefs.standing(kSource, source);
    if (standing.stamp == clock_.run() || standing.pinned != 0) continue;
    for (const Candidate& candidate : world_.beliefs.candidates(source)) {
      const bool matters = candidate.claim > 0 || candidate.target == Leader(world_, source);
      if (matters && IsOutdated(world_, source, candidate.target))
        agenda_.Schedule(kSource, source);
    }
  }
}

}  // namespace hydrastore::align
