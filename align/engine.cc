#include "align/engine.h"

#include <algorithm>
#include <string>
#include <utility>

#include "align/census.h"
#include "align/intake.h"
#include "align/survey.h"
#include "store/feed.h"
#include "store/folder.h"
#include "store/queue.h"

namespace hydrastore::align {
namespace {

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
      feedback_(world_, agenda_, pool, clock_),
      rounds_(
          world_, agenda_, batcher_, feedback_, clock_, done_,
          [this](std::uint64_t done, std::uint64_t total) { Announce("weighing", done, total); }),
      dense_(world_, agenda_, batcher_, store.folder().index() / std::to_string(pair.source),
             [this](std::string_view activity) { Announce(activity); }),
      publisher_(world_, agenda_, batcher_, view_) {}

AlignReport Engine::Run(RunOptions options) {
  options_ = std::move(options);
  given_ = IsFresh() ? store_.Snapshot() : store_.Cached();
  done_ = {};
  const std::uint64_t read_before = world_.entities.nodes_read();
  TakeQueue();
  rounds_.PinGivenLinks();
  ComeToRest();
  if (done_.generations > 0) LookAgain();
  while (world_.stages.dense) {
    RunDenseStages();
    if (agenda_.idle()) break;
    ComeToRest();
  }
  clock_.EndRun(done_);
  Publish();
  done_.entities_read = world_.entities.nodes_read() - read_before;
  given_ = view_;
  return done_;
}

void Engine::TakeQueue() {
  catalog_ = store::Catalog::Read(given_);
  taken_ = catalog_.graphs[pair_.source].queues[store::kChanges];
  clock_.BeginRun(catalog_.graphs[pair_.source], catalog_.graphs[pair_.target]);
  world_.CatchUp(catalog_);

  Intake intake(world_, agenda_, batcher_, feedback_, clock_.run());
  if (IsFresh()) return intake.TakeAll();
  intake.Take(store::ReadQueue(given_, catalog_, pair_, store::kUnfinished),
              store::ReadQueue(given_, catalog_, pair_, store::kChanges));
}

void Engine::ComeToRest() {
  for (;; rounds_.Next()) {
    // The first generation was counted before any pair was weighed, so a second always follows.
    if (world_.statistics.generation().number <= std::min<std::uint64_t>(done_.rounds, 1) ||
        clock_.IsDue(done_))
      StartGeneration();
    if (agenda_.idle()) return;
  }
}

// Nothing tells a source when the strangers that crowded out its counterpart are matched. So after
// a large change, each that has no good candidate searches once more.
void Engine::LookAgain() {
  constexpr float kGood = 0.25F;
  for (std::vector<std::uint8_t>& stirs : agenda_.stirs) stirs.clear();
  for (const EntityId source : batcher_.All(kSource)) {
    if (world_.beliefs.standing(kSource, source).guesses[0].probability < kGood)
      agenda_.Schedule(kSource, source);
  }
  if (!agenda_.idle()) rounds_.SearchAgain();
  ComeToRest();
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
  if (clock_.far_off()) rounds_.SearchAgain();
  clock_.Tick();
  ++done_.generations;

  for (const Side side : kSides) {
    batcher_.ForEach(batcher_.All(side), [&](Batch batch) { feedback_.Restate(side, batch); });
  }
}

void Engine::RunDenseStages() {
  if (clock_.IsTrainingDue(world_.dense.encoders, done_)) Train();
  const std::uint64_t waiting = catalog_.graphs[pair_.source].queues[store::kSearches].size +
                                agenda_.to_encode[kSource].size() +
                                agenda_.to_encode[kTarget].size();
  const bool search = SearchesAtOnce(options_.searches, catalog_.graphs[pair_.source],
                                     catalog_.graphs[pair_.target]) ||
                      searches_taken_ || !world_.stages.evidence ||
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
  // One fact at a hub can move megabytes of beliefs, and should not wait for tables to be synced.
  store::Transaction transaction(store_, 4 * store::Transaction::kBatchBytes);
  std::vector<store::Event> events = publisher_.Publish(transaction);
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
  // What costs the least to get back goes first, and more only if that leaves little room.
  const auto fits = [&](double share) {
    return static_cast<double>(world_.entities.bytes() + world_.beliefs.bytes() +
                               world_.dense.bytes() + publisher_.bytes()) <=
           share * static_cast<double>(options_.cache_bytes);
  };
  if (fits(1)) return;
  world_.entities.ClearTimelines();  // They are made again without a read.
  if (fits(0.95)) return;
  world_.entities.ClearLabels();
  if (fits(0.9)) return;
  world_.entities.Clear();
  publisher_.Clear();
  if (fits(0.5)) return;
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
