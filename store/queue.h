#pragma once

#include <span>
#include <vector>

#include "store/catalog.h"

// The work queues of a pair of graphs: numbered records whose range is in the catalog, so that
// reading one never steps over what was deleted. The caller writes the catalog.
namespace hydrastore::store {

void Enqueue(Transaction& transaction, Catalog& catalog, GraphPair pair, Queue queue,
             std::span<const Change> changes);

std::vector<Change> ReadQueue(const View& view, const Catalog& catalog, GraphPair pair,
                              Queue queue);

// Drops what the queue held when its range was `taken`, and leaves what has come since.
void Dequeue(Transaction& transaction, Catalog& catalog, GraphPair pair, Queue queue,
             QueueRange taken);

inline void ClearQueue(Transaction& transaction, Catalog& catalog, GraphPair pair, Queue queue) {
  Dequeue(transaction, catalog, pair, queue, catalog.graphs[pair.source].queues[queue]);
}

}  // namespace hydrastore::store
