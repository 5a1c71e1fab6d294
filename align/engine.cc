#include "align/engine.h"

#include <algorithm>
#include <string>
#include <utility>

#include "align/census.h"
#include "align/publisher.h"
#include "align/survey.h"
#include "store/feed.h"
#include "store/folder.h"
#include "store/queue.h"

namespace hydrastore::align {
namespace {

constexpr std::uint32_t kHubDegree = 100;
constexpr float kSearchPressure = 0.4F;  // Under less, a doubtful source looks for no new targets.

// In a run's first rounds most targets are alone only because their sources are still on the way.
constexpr std::uint64_t kRoundsBeforeSeeking = 2;

// Searches wait until there is one for each so many sources, which pays for loading the indexes.
constexpr std::uint64_t kSourcesForEachWaiting = 50;

std::vector<store::Change> InFull(Side side, Batch entities) {
  std::vector<store::Change> changes;
  changes.reserve(entities.size());
  for (const EntityId entity : entities) changes.push_back({entity, side});
  return changes;
}

}  // namespace

Engine::Engine(store::Store& store, GraphPair pair, WorkerPool& pool)
    : store_(store),
      view_(store.Latest()),
      given_(view_),
      pair_(pair),
      pool_(pool),
      world_(given_, view_, pair),
      clock_(store::ReadDrift(view_, pair)),
      batcher_(world_, pool, [this] { BoundMemory(); }),
      appraisers_(pool.size(), Appraiser(world_)),
      competition_(world_.beliefs, agenda_, pool),
      feedback_(world_, agenda_, pool, clock_),
      dense_(world_, agenda_, batcher_, store.folder().index() / std::to_string(pair.source),
             [this](std::string_view activity) { Announce(activity); }) {}

AlignReport Engine::Run(RunOptions options) {
  options_ = std::move(options);
  given_ = IsFresh() ? store_.Snapshot() : store_.Cached();
  done_ = {};
  const std::uint64_t read_before = world_.entities.nodes_read();
  TakeQueue();
  PinGivenLinks();
  do {
    for (;;) {
      // The first generation was counted before any pair was weighed, so a second always follows.
      if (world_.statistics.generation().number <= std::min<std::uint64_t>(done_.rounds, 1) ||
          clock_.IsDue(done_))
        StartGeneration();
      if (agenda_.idle()) break;
      Round();
    }
    if (world_.stages.dense) RunDenseStages();
  } while (!agenda_.idle());
  clock_.EndRun(done_);
  Publish();
  for (Appraiser& appraiser : appraisers_) done_.steps += appraiser.TakeSteps();
  done_.entities_read = world_.entities.nodes_read() - read_before;
  given_ = view_;
  return done_;
}

void Engine::TakeQueue() {
  catalog_ = store::Catalog::Read(given_);
  taken_ = catalog_.graphs[pair_.source].queues[store::kChanges];
  clock_.BeginRun(catalog_.graphs[pair_.source], catalog_.graphs[pair_.target]);
  world_.CatchUp(catalog_);

  if (IsFresh()) {
    for (const EntityId source : batcher_.All(kSource)) TakeChange({source, kSource});
    for (const EntityId target : batcher_.All(kTarget)) {
      world_.beliefs.ChangeStanding(kTarget, target).alone =
          world_.entities.IsAlone(kTarget, target);
      agenda_.Moved(kTarget, target);
    }
    return;
  }
  for (const store::Queue queue : {store::kUnfinished, store::kChanges}) {
    for (const store::Change change : store::ReadQueue(given_, catalog_, pair_, queue)) {
      if (change.entity != kNoEntity) {
        TakeChange(change);
      } else {
        for (const EntityId source : batcher_.All(kSource))
          agenda_.unpublished[kSource].Insert(source);
      }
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

void Engine::TakeChange(store::Change change) {
  const auto [entity, side, retracts, facts] = change;
  if (side > kTarget) ThrowStrayNumber();
  Standing& standing = world_.beliefs.ChangeStanding(side, entity);
  bool absorbed = false;
  if (facts != store::Change::kInFull && standing.degree > kHubDegree && IsSettled(standing)) {
    // A few facts more or less do not unsettle a hub.
    standing.pressure += facts;
    absorbed = standing.pressure < static_cast<float>(standing.degree) / 10;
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
  if (side == kTarget) standing.stamp = clock_.run();
  // If a few more facts unsettle it after all, that setback sends it looking.
  const bool is_minor = IsSettled(standing) && retracts == 0 && facts != store::Change::kInFull &&
                        2 * facts <= standing.degree && !agenda_.changed[side].Contains(entity);
  if (!is_minor) agenda_.renewed[side].Insert(entity);
  agenda_.changed[side].Insert(entity);
  agenda_.Schedule(side, entity);
  agenda_.Moved(side, entity);  // An interrupted run may not have shared its beliefs.
}

// The source that has the target's IRI or value, and any that had it while the target was there.
void Engine::RetakeTwins(EntityId target) {
  const EntityId twin = world_.entities.Twin(kTarget, target);
  if (twin != kNoEntity) TakeChange({twin, kSource});
  for (const auto [source, odds] : world_.beliefs.claims(target).list) {
    if (odds == kCertain &&
        world_.entities.givens(source).RulingOn(target) != store::Ruling::kSame) {
      TakeChange({source, kSource});
    }
  }
}

// Given links go first, since the statistics and every other belief build on them.
void Engine::PinGivenLinks() {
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

void Engine::StartGeneration() {
  // Cached profiles have the token weights of the moment when they were read.
  if (clock_.graphs_changed()) world_.entities.Clear();
  for (const EntityId source : batcher_.All(kSource)) agenda_.Schedule(kSource, source);
  for (const EntityId target : batcher_.All(kTarget)) agenda_.unpublished[kTarget].Insert(target);

  std::vector<Census> censuses(pool_.size());
  batcher_.ForEach(Census::Sample(world_), [&](Batch sources) {
    pool_.ForEach(sources.size(), [&](unsigned worker, std::size_t at) {
      censuses[worker].Count(world_, sources[at]);
    });
  });
  for (const Census& census : std::span(censuses).subspan(1)) censuses.front().Merge(census);
  store::Generation generation = censuses.front().Conclude(world_);
  Survey(world_, batcher_, generation);
  world_.statistics = Statistics(std::move(generation));
  generation_unsaved_ = true;
  search_again_ = clock_.far_off();
  clock_.Tick();
  ++done_.generations;

  for (const Side side : kSides) {
    batcher_.ForEach(batcher_.All(side), [&](Batch batch) { feedback_.Restate(side, batch); });
  }
}

void Engine::Round() {
  ++done_.rounds;
  const auto targets = agenda_.to_visit[kTarget].Take();
  batcher_.ForEach(targets, [&](Batch batch) { VisitTargets(batch); });
  std::ranges::sort(agenda_.suggestions);

  const std::vector<EntityId> sources = agenda_.to_visit[kSource].Take();
  std::uint64_t visited = 0;
  batcher_.ForEach(sources, [&](Batch batch) {
    VisitSources(batch);
    Announce("weighing", visited += batch.size(), sources.size());
  });
  agenda_.suggestions.clear();
  search_again_ = false;
  for (EntitySet& changed : agenda_.changed) changed.Take();
  for (EntitySet& renewed : agenda_.renewed) renewed.Take();
  Settle();
}

// A target's claimants weigh it again, and one that is new or alone looks for more of them.
void Engine::VisitTargets(Batch targets) {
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
    const bool unmatched = done_.rounds > kRoundsBeforeSeeking && standing.matched < 0.5F;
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

void Engine::VisitSources(Batch sources) {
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
  done_.visits += sources.size();
}

// Lets the weighed sources compete, and shows the outcome to their neighbours.
void Engine::Settle() {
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
void Engine::RevisitOutdated(Batch sources) {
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

void Engine::RunDenseStages() {
  if (clock_.IsTrainingDue(world_.dense.encoders, done_)) Train();
  const std::uint64_t waiting = catalog_.graphs[pair_.source].queues[store::kSearches].size +
                                agenda_.to_encode[kSource].size() +
                                agenda_.to_encode[kTarget].size();
  const bool search = options_.searches == Searches::kNow || searches_taken_ ||
                      !world_.stages.evidence ||
                      waiting > world_.entities.size(kSource) / kSourcesForEachWaiting;
  if (search && !std::exchange(searches_taken_, true)) {
    for (const store::Change change : store::ReadQueue(given_, catalog_, pair_, store::kSearches)) {
      agenda_.to_search.at(change.side).Insert(change.entity);
    }
  }
  dense_.Update(search, done_);
}

void Engine::Train() {
  const std::uint64_t number = world_.dense.encoders.number + 1;
  encoders_unsaved_ = true;
  dense_.Train(done_);
  clock_.Stamp(world_.dense.encoders, number);
  if (world_.stages.evidence && world_.dense.encoders.whitening.empty()) return;
  // The odds of every pair depend on the encoders.
  for (const EntityId source : batcher_.All(kSource)) {
    agenda_.renewed[kSource].Insert(source);
    agenda_.Schedule(kSource, source);
  }
}

void Engine::Publish() {
  Announce("publishing");
  store::Transaction transaction(store_);
  std::vector<store::Event> events =
      PublishAnswers(world_, agenda_, batcher_, given_, pair_, transaction);
  if (std::exchange(encoders_unsaved_, false)) {
    transaction.Put(store::EncodersKey(pair_), EncodeRecord(world_.dense.encoders));
  }
  agenda_.Finish();
  // If a power cut takes a commit that changed no link, its queue comes back, and no harm is done.
  Save(transaction, options_.durable && !events.empty(), [&](store::Catalog& catalog) {
    store::AppendEvents(transaction, catalog, std::move(events));
    if (std::exchange(searches_taken_, false))
      store::ClearQueue(transaction, catalog, pair_, store::kSearches);
    for (const Side side : kSides) {
      store::Enqueue(transaction, catalog, pair_, store::kSearches,
                     InFull(side, agenda_.to_search[side].Take()));
    }
  });
}

// Saves the beliefs so that they can leave memory. All that is unpublished takes the place of the
// queue, so a crash loses no work.
void Engine::Checkpoint() {
  store::Transaction transaction(store_);
  // Some vectors may be of the new encoders, and some of the old, so a resumed run must train.
  if (encoders_unsaved_) transaction.Delete(store::EncodersKey(pair_));
  Save(transaction, /*durable=*/false, [&](store::Catalog& catalog) {
    for (const Side side : kSides) {
      store::Enqueue(transaction, catalog, pair_, store::kUnfinished,
                     InFull(side, agenda_.unpublished[side].Sorted()));
    }
  });
}

void Engine::Save(store::Transaction& transaction, bool durable,
                  absl::FunctionRef<void(store::Catalog&)> queue_more) {
  world_.beliefs.Flush(transaction);
  world_.dense.Flush(transaction);
  if (std::exchange(generation_unsaved_, false)) {
    store::WriteGeneration(transaction, pair_, world_.statistics.generation());
  }
  store::WriteDrift(transaction, pair_, clock_.drift());
  store::Commit(store_, transaction, durable, [&](store::Catalog& catalog) {
    store::Dequeue(transaction, catalog, pair_, store::kChanges, std::exchange(taken_, {}));
    store::ClearQueue(transaction, catalog, pair_, store::kUnfinished);
    queue_more(catalog);
  });
}

void Engine::BoundMemory() {
  if (options_.cancelled != nullptr && *options_.cancelled) throw Cancelled();
  const std::size_t derived = world_.beliefs.bytes() + world_.dense.bytes();
  if (world_.entities.bytes() + derived <= options_.cache_bytes) return;
  world_.entities.Clear();
  if (derived <= options_.cache_bytes / 2) return;
  Checkpoint();
  world_.beliefs.Clear();
  world_.dense.Clear();
}

void Engine::Announce(std::string_view activity, std::uint64_t done, std::uint64_t total) const {
  if (!options_.on_progress) return;
  options_.on_progress({catalog_.graphs[pair_.source].name, activity,
                        static_cast<std::uint32_t>(done_.rounds), done, total});
}

}  // namespace hydrastore::align
