#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <functional>
#include <string_view>

#include "align/agenda.h"
#include "align/dense_stages.h"
#include "align/fuse/feedback.h"
#include "align/publisher.h"
#include "align/rounds.h"
#include "align/worker_pool.h"
#include "hydrastore/alignment.h"

namespace hydrastore::align {

// Searching the bank needs its indexes, which a small write should not have to load. In a
// large graph that takes so long that not even a lull between writes is likely to last.
enum class Searches : std::uint8_t { kWhenMany, kInALull, kNow };

inline bool SearchesAtOnce(Searches searches, const store::GraphInfo& source,
                           const store::GraphInfo& target) {
  constexpr EntityId kLarge = 100'000;
  return searches == Searches::kNow ||
         (searches == Searches::kInALull && std::max(source.nodes, target.nodes) < kLarge);
}

struct RunOptions {
  std::size_t cache_bytes;
  Searches searches = Searches::kNow;
  bool durable = false;  // Whether changes to links must survive a power cut.
  const std::atomic<bool>* cancelled = nullptr;
  std::function<void(const Progress&)> on_progress{};
};

// Ends a run that was cancelled. It is no std::exception, so that nothing reports it as a failure.
struct Cancelled {};

// Keeps one pair of graphs aligned. There is one loop, for a first load as for a single fact: take
// the changed entities from the stored queue, weigh their candidates, let them compete, and stir
// the neighbours of every belief that moved. Whenever that comes to rest, the dense stages catch
// up, and may suggest more candidates.
//
// Work goes in fixed batches, within which nothing that is read changes, so the result does not
// depend on the number of threads. After an exception, make a new Engine: it resumes from the
// store.
class Engine {
 public:
  Engine(store::Store& store, GraphPair pair, WorkerPool& pool);

  // Drains the queue as it stands, and publishes the answers in one commit. Writes may go on
  // meanwhile, and are left for the next run.
  AlignReport Run(RunOptions options);

  [[nodiscard]] const World& world() const { return world_; }

 private:
  void TakeQueue();

  // Whether nothing is derived yet.
  [[nodiscard]] bool IsFresh() const { return world_.statistics.generation().number == 0; }
  void StartGeneration();

  void ComeToRest();
  void LookAgain();

  void RunDenseStages();
  void Train();

  void Publish();
  void Checkpoint();
  void Save(store::Transaction& transaction, bool durable,
            absl::FunctionRef<void(store::Catalog&)> queue_more);
  void BoundMemory();
  void Announce(std::string_view activity, std::uint64_t done = 0, std::uint64_t total = 0) const;

  store::Store& store_;
  store::View view_;
  store::View given_;  // During a run, the store as it was at the start.
  GraphPair pair_;
  WorkerPool& pool_;
  RunOptions options_{};
  store::Catalog catalog_;   // Likewise.
  store::QueueRange taken_;  // The changes that this run took, until they leave the stored queue.

  World world_;
  GenerationClock clock_;
  bool generation_unsaved_ = false;
  Agenda agenda_;
  Batcher batcher_;
  bool encoders_unsaved_ = false;
  bool searches_taken_ = false;  // From the stored queue, in this run.

  AlignReport done_;  // In this run.
  Feedback feedback_;
  Rounds rounds_;
  DenseStages dense_;
  Publisher publisher_;
};

}  // namespace hydrastore::align
