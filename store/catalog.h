#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hydrastore/settings.h"
#include "hydrastore/stages.h"
#include "store/transaction.h"

namespace hydrastore::store {

enum Queue : std::uint8_t {
  kChanges,     // Entities that were written to.
  kSearches,    // Doubtful sources whose search of the bank can wait.
  kUnfinished,  // Entities of a run that has saved its work, but not yet published it.
};

struct QueueRange {
  std::uint64_t begin = 0;  // Numbers of records.
  std::uint64_t end = 0;
  std::uint64_t size = 0;  // In entities.
};

struct GraphInfo {
  // The answers are current when this is 0.
  [[nodiscard]] std::uint64_t queued() const {
    return queues[kChanges].size + queues[kUnfinished].size;
  }

  std::string name;
  EntityId nodes = 0;  // The numbers given out, to entities and to literals. None is taken back.
  EntityId literals = 0;
  RelationId relations = 0;
  std::uint64_t facts = 0;
  EntityId name_vectors = 0;
  std::uint64_t name_vector_writes = 0;  // Ever.
  EntityId entities = 0;                 // Those that are described.
  bool removed = false;  // It keeps its place, and a write to its name brings it back.

  // Of this graph's alignment against the reference.
  std::array<QueueRange, 3> queues{};
  bool has_loners = false;          // Whether any entity was ever judged to have no counterpart.
  Settings settings{};              // The reference's are those that a new graph starts with.
  std::uint64_t sampled_right = 0;  // Judgements of links that were drawn as a sample.
  std::uint64_t sampled_wrong = 0;
};

// The graphs of a store, by GraphId. Every commit that changes a count writes the catalog too.
struct Catalog {
  static Catalog Read(const View& view);
  void Write(Transaction& transaction) const;

  [[nodiscard]] std::optional<GraphId> Find(std::string_view name) const;  // Removed or not.
  [[nodiscard]] GraphId Require(std::string_view name) const;  // Or fails, listing those there are.

  // The pairs that a graph is aligned in: one or, for the reference, all. A removed graph's counts
  // until its links have been withdrawn.
  [[nodiscard]] std::vector<GraphPair> PairsOf(GraphId graph) const;

  std::vector<GraphInfo> graphs;
  Stages stages{};
  std::uint32_t name_vector_size = 0;  // Of every name vector; 0 until there is one.
  std::string name_vector_model{};     // That made them all. Empty if the user gave them.
  std::uint64_t last_write = 0;
  std::uint64_t last_event = 0;
  std::uint64_t last_trimmed = 0;
  std::uint64_t last_request = 0;  // Of the inbox, so that none is done twice.
};

// Commits `transaction` with what `change` does to it and to the latest catalog, while no other
// thread commits.
void Commit(Store& store, Transaction& transaction, bool durable,
            absl::FunctionRef<void(Catalog&)> change);

}  // namespace hydrastore::store
