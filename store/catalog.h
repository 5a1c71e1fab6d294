#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hydrastore/stages.h"
#include "store/transaction.h"

namespace hydrastore::store {

enum Queue : std::uint8_t {
  kChanges,   // Entities that were written to. The answers are current once it is empty.
  kSearches,  // Doubtful sources whose search of the bank can wait.
};

struct QueueRange {
  std::uint64_t begin = 0;  // Numbers of records.
  std::uint64_t end = 0;
  std::uint64_t size = 0;  // In entities.
};

struct GraphInfo {
  std::string name;
  EntityId nodes = 0;  // Entities and literals.
  EntityId literals = 0;
  RelationId relations = 0;
  std::uint64_t facts = 0;
  EntityId name_vectors = 0;
  std::array<QueueRange, 2> queues{};  // Of this graph's alignment against the reference.
};

// The graphs of a store, by GraphId. Every commit that changes a count writes the catalog too.
struct Catalog {
  static Catalog Read(const View& view);
  void Write(Transaction& transaction) const;

  [[nodiscard]] std::optional<GraphId> Find(std::string_view name) const;
  [[nodiscard]] GraphId Require(std::string_view name) const;  // Or fails, listing those there are.

  std::vector<GraphInfo> graphs;
  Stages stages;
  std::uint32_t name_vector_size = 0;  // Of every name vector; 0 until there is one.
};

}  // namespace hydrastore::store
