#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "store/catalog.h"

namespace hydrastore::store {

struct RuledPair {
  std::string_view source;
  std::string_view target;
  Ruling ruling;  // kNone forgets.
};

// Stores each ruling under both of its entities, making those that are new, and queues them. Of
// two rulings on one pair the later stands. The caller writes the catalog.
void WriteJudgements(const View& view, Transaction& transaction, Catalog& catalog, GraphPair pair,
                     std::span<const RuledPair> rulings);

// In the order of the other entities' numbers.
std::vector<Judged> ReadJudgements(const View& view, GraphPair pair, Side side, EntityId entity);

}  // namespace hydrastore::store
