#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "align/agenda.h"
#include "align/appraiser.h"
#include "align/dense_stages.h"
#include "align/fuse/competition.h"
#include "align/fuse/feedback.h"
#include "align/worker_pool.h"
#include "hydrastore/alignment.h"

namespace hydrastore::align {

struct EngineOptions {
  std::size_t cache_bytes;
  std::function<void(const Progress&)> on_progress{};
};

// Searching the bank needs its indexes, which a small write should not have to load.
enum class Searches : bool { kWhenMany, kNow };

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
  Engine(store::Store& store, GraphPair pair, WorkerPool& pool, EngineOptions options);

  // Drains the queue, and publishes the answers in one commit.
  void Run(Searches searches, AlignReport& report);

  [[nodiscard]] const World& world() const { return world_; }

 private:
  void TakeQueue();
  void TakeChange(Side side, EntityId entity, std::uint16_t facts);
  void PinGivenLinks();

  // Whether nothing is derived yet.
  [[nodiscard]] bool IsFresh() const { return world_.statistics.generation().number == 0; }
  void StartGeneration();

  void Round();
  void VisitTargets(Batch targets);
  void VisitSources(Batch sources);
  void Settle();

  void RunDenseStages(Searches searches);
  void Train();

  void Publish();
  void Checkpoint();
  void Save(store::Transaction& transaction);
  void BoundMemory();
  void Announce(std::string_view activity, std::uint64_t done = 0, std::uint64_t total = 0) const;

  store::Store& store_;
  store::View view_;
  GraphPair pair_;
  WorkerPool& pool_;
  EngineOptions options_;
  store::Catalog catalog_;

  World world_;
  GenerationClock clock_;
  bool generation_unsaved_ = false;
  bool search_again_ = false;  // The statistics that chose the candidates were far off.
  Agenda agenda_;
  Batcher batcher_;
  bool encoders_unsaved_ = false;
  bool searches_taken_ = false;  // From the stored queue, in this run.

  std::vector<Appraiser> appraisers_;
  Competition competition_;
  Feedback feedback_;
  DenseStages dense_;
  AlignReport done_;  // In this run.
};

}  // namespace hydrastore::align
