#include "align/api/write/aligner.h"

#include <algorithm>
#include <string>
#include <vector>

#include "align/api/query/answer_reader.h"
#include "align/publisher.h"
#include "store/failure.h"
#include "store/feed.h"
#include "store/queue.h"

namespace hydrastore::api {

using align::Searches;
using store::Catalog;
using store::GraphPair;

// Waits for the engines, unless `is_needless` comes true first.
class Aligner::Turn {
 public:
  explicit Turn(
      Aligner& aligner, absl::FunctionRef<bool()> is_needless = [] { return false; })
      : aligner_(aligner) {
    std::unique_lock lock(aligner.mutex_);
    aligner.turn_ended_.wait(lock, [&] { return !aligner.busy_ || is_needless(); });
    taken_ = !aligner.busy_ && !is_needless();
    aligner.busy_ |= taken_;
  }
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;
  ~Turn() {
    if (!taken_) return;
    const std::scoped_lock lock(aligner_.mutex_);
    aligner_.busy_ = false;
    aligner_.turn_ended_.notify_all();
  }

  [[nodiscard]] bool taken() const { return taken_; }

 private:
  Aligner& aligner_;
  bool taken_;
};

Aligner::Aligner(store::Store& store, const Options& options)
    : store_(store),
      options_(options),
      pool_(options.threads),
      delivered_(Catalog::Read(store.Latest()).last_event) {}

AlignReport Aligner::Align(Searches searches) {
  const Turn turn(*this);
  return Pass(searches);
}

void Aligner::WaitFor(std::uint64_t write) {
  if (write > Catalog::Read(store_.Snapshot()).last_write) {
    throw store::Failure(ErrorCode::kInvalidArgument,
                         "the store has had no write " + std::to_string(write));
  }
  const Turn turn(*this, [&] { return aligned_through_ >= write; });
  if (turn.taken()) Pass(Searches::kWhenMany);
}

AlignReport Aligner::Rebuild(Stages stages) {
  if (!stages.dense && !stages.evidence) {
    throw store::Failure(ErrorCode::kInvalidArgument,
                         "with both dense and evidence switched off, nothing is left to align by");
  }
  const Turn turn(*this);
  engines_.clear();
  store::Transaction transaction(store_);
  store::Commit(store_, transaction, durable_, [&](Catalog& catalog) {
    catalog.stages = stages;
    for (const GraphPair pair : catalog.PairsOf(store::kReference)) {
      store::ForgetDerived(transaction, catalog, pair);
    }
  });
  return Pass(Searches::kNow);
}

AlignReport Aligner::Pass(Searches searches) {
  AlignReport report;
  const Catalog catalog = Catalog::Read(store_.Snapshot());
  const std::vector<GraphPair> pairs = catalog.PairsOf(store::kReference);
  for (const GraphPair pair : pairs) {
    const store::GraphInfo& graph = catalog.graphs[pair.source];
    const bool must_search = searches == Searches::kNow && graph.queues[store::kSearches].size > 0;
    if (graph.removed) {
      Retire(pair);
    } else if (graph.queued() > 0 || must_search) {
      Run(pair, pairs.size(), searches, report);
    }
  }
  Deliver();
  aligned_through_ = catalog.last_write;
  return report;
}

void Aligner::Run(GraphPair pair, std::size_t pairs, Searches searches, AlignReport& report) {
  try {
    align::Engine& engine = engines_.try_emplace(pair.source, store_, pair, pool_).first->second;
    report += engine.Run({.cache_bytes = options_.cache_bytes / pairs,
                          .searches = searches,
                          .durable = durable_,
                          .cancelled = &cancelled_,
                          .on_progress = options_.on_progress});
  } catch (...) {
    engines_.erase(pair.source);
    throw;
  }
}

// The pair counts as queued until the second commit, so a crash between the two loses nothing.
void Aligner::Retire(GraphPair pair) {
  engines_.erase(pair.source);
  store::QueueRange taken;
  store::Transaction forgetting(store_);
  store::Commit(store_, forgetting, /*durable=*/false, [&](Catalog& catalog) {
    // It may have been written to again by now, and is then aligned afresh in the next pass.
    if (catalog.graphs[pair.source].removed)
      taken = catalog.graphs[pair.source].queues[store::kChanges];
    store::ForgetDerived(forgetting, catalog, pair);
  });
  store::Transaction withdrawing(store_);
  std::vector<store::Event> events = align::WithdrawAnswers(store_.Latest(), pair, withdrawing);
  store::Commit(store_, withdrawing, durable_, [&](Catalog& catalog) {
    store::AppendEvents(withdrawing, catalog, std::move(events));
    store::Dequeue(withdrawing, catalog, pair, store::kChanges, taken);
    store::ClearQueue(withdrawing, catalog, pair, store::kUnfinished);
  });
}

void Aligner::Deliver() {
  if (!options_.on_change) return;
  const AnswerReader reader(store_.Snapshot());
  reader.Changes(std::max(delivered_, reader.catalog().last_trimmed),
                 [&](const LinkChange& change) {
                   options_.on_change(change);
                   delivered_ = change.seq;
                 });
}

}  // namespace hydrastore::api
