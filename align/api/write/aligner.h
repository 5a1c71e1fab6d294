#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <map>
#include <mutex>
#include <stop_token>

#include "align/engine.h"
#include "hydrastore/options.h"

namespace hydrastore::api {

// Runs the engines of a store, for one calling thread at a time.
class Aligner {
 public:
  Aligner(store::Store& store, const Options& options);

  // After a request to `stop`, each ends with align::Cancelled by the end of the engine's batch.
  AlignReport Align(align::Searches searches, const std::stop_token& stop);
  AlignReport Rebuild(Stages stages, const std::stop_token& stop);
  void WaitFor(std::uint64_t write, const std::stop_token& stop);

  // Changes to links are synced unless the last write was not. A follower of the feed must not see
  // one that a power cut can take back.
  void NoteWrite(bool durable) { durable_ = durable; }

 private:
  class Turn;

  AlignReport Pass(align::Searches searches, const std::stop_token& stop);
  void Run(store::GraphPair pair, std::size_t pairs, align::Searches searches, AlignReport& report);
  void Retire(store::GraphPair pair);
  void Deliver();

  store::Store& store_;
  const Options& options_;
  std::atomic<bool> durable_ = true;
  std::atomic<bool> cancelled_ = false;  // The turn that is under way.

  std::mutex mutex_;
  std::condition_variable_any turn_ended_;
  bool busy_ = false;
  std::atomic<std::uint64_t> aligned_through_ = 0;

  // For whoever has the turn.
  align::WorkerPool pool_;
  std::map<store::GraphId, align::Engine> engines_;
  std::uint64_t delivered_;
};

}  // namespace hydrastore::api
