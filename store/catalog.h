#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "store/transaction.h"

namespace hydrastore::store {

struct GraphInfo {
  std::string name;
  EntityId nodes = 0;  // Entities and literals.
  EntityId literals = 0;
  RelationId relations = 0;
  std::uint64_t facts = 0;

  // The work queue of this graph's alignment against the reference.
  std::uint64_t queue_begin = 0;
  std::uint64_t queue_end = 0;
  std::uint64_t queued = 0;
};

// The graphs of a store, by GraphId. Every commit that changes a count writes the catalog too.
struct Catalog {
  static Catalog Read(const View& view);
  void Write(Transaction& transaction) const;

  [[nodiscard]] std::optional<GraphId> Find(std::string_view name) const;
  [[nodiscard]] GraphId Require(std::string_view name) const;  // Or fails, listing those there are.

  std::vector<GraphInfo> graphs;
};

}  // namespace hydrastore::store
