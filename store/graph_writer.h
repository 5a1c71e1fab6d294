#pragma once

#include <vector>

#include "hydrastore/write.h"
#include "store/catalog.h"
#include "store/draft.h"
#include "store/entity_writer.h"

namespace hydrastore::store {

// Applies an edit to a graph: its entities, names and facts, their index entries, and the work that
// they call for. It updates the catalog, which the caller writes.
class GraphWriter {
 public:
  GraphWriter(const View& view, Transaction& transaction, Catalog& catalog, GraphId graph);

  // Call once.
  WriteReport Write(Edit edit);

  // The store's number for an ID of the draft that was added.
  [[nodiscard]] EntityId number(std::uint32_t draft_number) const {
    return entities_[draft_number];
  }

 private:
  // Of those for one edge, the first counts.
  enum class Intent : std::uint32_t { kAdd, kDrop, kRetract };  // Only the last may miss.
  struct EdgeChange {
    bool operator<(const EdgeChange& other) const {
      return std::tie(owner, edge, intent) < std::tie(other.owner, other.edge, other.intent);
    }

    EntityId owner;
    Intent intent;
    Edge edge;
  };

  void NoteAdded(Draft& draft);
  void NoteRetracted(Draft& draft);
  void NoteRemoved(const Edit& edit);
  void NoteFact(EntityId head, Edge edge, Intent intent);
  void CheckVectors(const Edit& edit);
  void WriteFacts();
  void EnqueueChanges();
  GraphInfo& info() { return catalog_.graphs[graph_]; }

  const View& view_;
  Transaction& transaction_;
  Catalog& catalog_;
  GraphId graph_;
  EntityId first_new_;
  WriteReport report_;
  std::vector<EntityId> entities_;
  std::vector<EntityId> removed_;
  Spool<EdgeChange, Order::kSorted> edges_;
  PostingWriter postings_;
  EntityWriter records_;
  std::vector<Change> changes_;
};

}  // namespace hydrastore::store
