#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <map>
#include <mutex>

#include "align/engine.h"
#include "hydrastore/options.h"

namespace hydrastore::api {

// Runs the engines of a store, for one calling thread at a time.
class Aligner {
 public:
  Aligner(store::Store& store, const Options& options);

  AlignReport Align(align::Searches searches);
  AlignReport Rebuild(Stages stages);
  void WaitFor(std::uint64_t write);

  // Changes to links are synced unless the last write was not. A follower of the feed must not see
  // one that a power cut can take back.
  void NoteWrite(bool durable) { durable_ = durable; }

  // From now on, a run ends with align::Cancelled after its next batch.
  void Cancel() { cancelled_ = true; }

 private:
  class Turn;

  AlignReport Pass(align::Searches searches);
  void Run(store::GraphPair pair, std::size_t pairs, align::Searches searches, AlignReport& report);
  void Retire(store::GraphPair pair);
  void Deliver();

  store::Store& store_;
  const Options& options_;
  std::atomic<bool> durable_ = true;
  std::atomic<bool> cancelled_ = false;

  std::mutex mutex_;
  std::condition_variable turn_ended_;
  bool busy_ = false;
  std::atomic<std::uint64_t> aligned_through_ = 0;

  // For whoever has the turn.
  align::WorkerPool pool_;
  std::map<store::GraphId, align::Engine> engines_;
  std::uint64_t delivered_;
};

}  // namespace hydrastore::api
