#include "align/api/write/aligner.h"

#include <absl/strings/str_cat.h>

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
      Aligner& aligner, const std::stop_token& stop,
      absl::FunctionRef<bool()> is_needless = [] { return false; })
      : aligner_(aligner) {
    std::unique_lock lock(aligner.mutex_);
    aligner.turn_ended_.wait(lock, stop, [&] { return !aligner.busy_ || is_needless(); });
    if (stop.stop_requested() && !is_needless()) throw align::Cancelled();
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

AlignReport Aligner::Align(Searches searches, const std::stop_token& stop) {
  const Turn turn(*this, stop);
  return Pass(searches, stop);
}

void Aligner::WaitFor(std::uint64_t write, const std::stop_token& stop) {
  if (write > Catalog::Read(store_.Snapshot()).last_write) {
    throw store::Failure(ErrorCode::kInvalidArgument,
                         "the store has had no write " + std::to_string(write));
  }
  const Turn turn(*this, stop, [&] { return aligned_through_ >= write; });
  if (turn.taken()) Pass(Searches::kWhenMany, stop);
}

AlignReport Aligner::Rebuild(Stages stages, const std::stop_token& stop) {
  if (!stages.dense && !stages.evidence) {
    throw store::Failure(ErrorCode::kInvalidArgument,
                         "with both dense and evidence switched off, nothing is left to align by");
  }
  const Turn turn(*this, stop);
  engines_.clear();
  store::Transaction transaction(store_);
  store::Commit(store_, transaction, durable_, [&](Catalog& catalog) {
    catalog.stages = stages;
    for (const GraphPair pair : catalog.PairsOf(store::kReference)) {
      store::ForgetDerived(transaction, catalog, pair);
    }
  });
  return Pass(Searches::kNow, stop);
}

AlignReport Aligner::Pass(Searches searches, const std::stop_token& stop) {
  cancelled_ = false;
  const std::stop_callback on_stop(stop, [this] { cancelled_ = true; });
  AlignReport report;
  const Catalog catalog = Catalog::Read(store_.Snapshot());
  const std::vector<GraphPair> pairs = catalog.PairsOf(store::kReference);
  for (const GraphPair pair : pairs) {
    const store::GraphInfo& graph = catalog.graphs[pair.source];
    const bool must_search = SearchesAtOnce(searches, graph, catalog.graphs[pair.target]) &&
                             graph.queues[store::kSearches].size > 0;
    if (graph.removed) {
      Retire(pair);
    } else if (graph.queued() > 0 || must_search) {
      Run(pair, pairs.size(), searches, report);
    }
  }
  if (report.rounds > 0) {
    store_.hosting().Log(LogLevel::kDebug,
                         absl::StrCat("aligned through write ", catalog.last_write, ", in ",
                                      report.visits, " visits"));
  }
  Deliver();
  aligned_through_ = catalog.last_write;
  return report;
}

void Aligner::Run(GraphPair pair, std::size_t pairs, Searches searches, AlignReport& report) {
  try {
    align::Engine& engine = engines_.try_emplace(pair.source, store_, pair, pool_).first->second;
    report += engine.Run({.cache_bytes = store_.hosting().bytes_for_engines() / pairs,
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
