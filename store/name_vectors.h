#pragma once

#include <span>
#include <vector>

#include "store/transaction.h"

// Vectors that the user gave for entities' names. Like the names, they are kept as given.
namespace hydrastore::store {

// An empty one stands for none.
std::vector<float> ReadNameVector(const View& view, GraphId graph, EntityId entity);
void WriteNameVector(Transaction& transaction, GraphId graph, EntityId entity,
                     std::span<const float> values);

}  // namespace hydrastore::store
