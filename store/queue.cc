#include "store/queue.h"

#include <algorithm>

namespace hydrastore::store {
namespace {

constexpr std::size_t kChangesInARecord = 4096;

Key QueueKey(GraphPair pair, std::uint64_t number) { return Key(Family::kQueue, pair, number); }

}  // namespace

void Enqueue(Transaction& transaction, Catalog& catalog, GraphPair pair,
             std::span<const Change> changes) {
  GraphInfo& graph = catalog.graphs[pair.source];
  graph.queued += changes.size();
  while (!changes.empty()) {
    const auto part = changes.first(std::min(changes.size(), kChangesInARecord));
    transaction.Put(QueueKey(pair, graph.queue_end++), EncodeItems(part));
    changes = changes.subspan(part.size());
  }
}

std::vector<Change> ReadQueue(const View& view, const Catalog& catalog, GraphPair pair) {
  const GraphInfo& graph = catalog.graphs[pair.source];
  std::vector<Change> changes;
  for (std::uint64_t number = graph.queue_begin; number < graph.queue_end; ++number) {
    const auto part = view.GetItems<Change>(QueueKey(pair, number));
    changes.insert(changes.end(), part.begin(), part.end());
  }
  return changes;
}

void ClearQueue(Transaction& transaction, Catalog& catalog, GraphPair pair) {
  GraphInfo& graph = catalog.graphs[pair.source];
  while (graph.queue_begin < graph.queue_end) {
    transaction.Delete(QueueKey(pair, graph.queue_begin++));
  }
  graph.queued = 0;
}

}  // namespace hydrastore::store
