#include "store/queue.h"

#include <algorithm>

namespace hydrastore::store {
namespace {

constexpr std::size_t kChangesInARecord = 4096;

Key QueueKey(GraphPair pair, Queue queue, std::uint64_t number) {
  return Key(Family::kQueue, pair, static_cast<std::uint8_t>(queue), number);
}

}  // namespace

void Enqueue(Transaction& transaction, Catalog& catalog, GraphPair pair, Queue queue,
             std::span<const Change> changes) {
  QueueRange& range = catalog.graphs[pair.source].queues[queue];
  range.size += changes.size();
  while (!changes.empty()) {
    const auto part = changes.first(std::min(changes.size(), kChangesInARecord));
    transaction.Put(QueueKey(pair, queue, range.end++), EncodeItems(part));
    changes = changes.subspan(part.size());
  }
}

std::vector<Change> ReadQueue(const View& view, const Catalog& catalog, GraphPair pair,
                              Queue queue) {
  const QueueRange& range = catalog.graphs[pair.source].queues[queue];
  std::vector<Change> changes;
  for (std::uint64_t number = range.begin; number < range.end; ++number) {
    const auto part = view.GetItems<Change>(QueueKey(pair, queue, number));
    changes.insert(changes.end(), part.begin(), part.end());
  }
  return changes;
}

void Dequeue(Transaction& transaction, Catalog& catalog, GraphPair pair, Queue queue,
             QueueRange taken) {
  QueueRange& range = catalog.graphs[pair.source].queues[queue];
  while (range.begin < taken.end) transaction.Delete(QueueKey(pair, queue, range.begin++));
  range.size -= taken.size;
}

}  // namespace hydrastore::store
