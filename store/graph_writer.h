#pragma once

#include <vector>

#include "hydrastore/write.h"
#include "store/catalog.h"
#include "store/draft.h"
#include "store/tokens.h"

namespace hydrastore::store {

// The paged set of an entity's edges.
inline Key EdgesKey(GraphId graph, EntityId entity) {
  return Key(Family::kFacts, 'e', graph, entity);
}

// Adds a draft to a graph: its entities, names and facts, their index entries, and the work that
// they call for. It updates the catalog, which the caller writes.
class GraphWriter {
 public:
  GraphWriter(const View& view, Transaction& transaction, Catalog& catalog, GraphId graph);

  // Call once.
  WriteReport Write(Draft draft);

  // The store's number for an ID of the draft that was written.
  [[nodiscard]] EntityId number(std::uint32_t draft_number) const {
    return entities_[draft_number];
  }

 private:
  struct TokenChange {
    bool operator<(const TokenChange& other) const {
      return token != other.token ? token.bits() < other.token.bits()
                                  : posting.entity < other.posting.entity;
    }

    Token token;
    Posting posting;
  };

  void NumberAll(const Draft& draft);
  void WriteNames(Draft& draft);
  void WriteRecord(EntityId number, const std::string& id, std::span<Draft::Name> names,
                   bool describes);
  void WriteNameVectors(const Draft& draft);
  void WriteFacts(Draft& draft);
  void WritePostings();
  void EnqueueChanges();
  void Index(EntityId entity, std::int32_t sign);

  const View& view_;
  Transaction& transaction_;
  Catalog& catalog_;
  GraphId graph_;
  EntityId first_new_;
  std::vector<EntityId> entities_;
  std::vector<RelationId> relations_;
  std::vector<Token> tokens_;  // Gathered for one entity, until Index.
  Spool<TokenChange, Order::kSorted> token_changes_;
  std::vector<Change> changes_;
  WriteReport report_;
};

}  // namespace hydrastore::store
