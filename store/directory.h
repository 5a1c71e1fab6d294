#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "store/transaction.h"

// Between users' IDs and the store's numbers, and what each entity is called.
namespace hydrastore::store {

// A literal is a node whose ID is its value behind a tab, which no user's ID holds.
inline constexpr char kLiteralMark = '\t';
inline bool IsLiteral(std::string_view id) { return id.starts_with(kLiteralMark); }

struct Entity {
  // The first name given or, failing that, the one in the ID. Empty for a mere code.
  [[nodiscard]] std::string DisplayName() const;

  std::string id;
  std::vector<std::string> names{};  // As given.
  // As compared. They are stored because ICU's folding changes between its versions.
  std::vector<std::string> folded_names{};
  // Whether it has a fact, a name or a name vector. If not, it has been retracted or only
  // judgements have named it, and its ID is no evidence.
  bool described = false;
  bool has_name_vector = false;
};

// The paged set of an entity's edges.
inline Key EdgesKey(GraphId graph) { return Key(Family::kFacts, 'e', graph); }
inline Key EdgesKey(GraphId graph, EntityId entity) { return EdgesKey(graph).With(entity); }

std::optional<EntityId> FindEntity(const View& view, GraphId graph, std::string_view id);
void WriteEntityNumber(Transaction& transaction, GraphId graph, std::string_view id,
                       EntityId number);

Entity ReadEntity(const View& view, GraphId graph, EntityId number);
void WriteEntity(Transaction& transaction, GraphId graph, EntityId number, const Entity& entity);

// Visits a graph's entities in the order of their numbers.
void ScanEntities(const View& view, GraphId graph, absl::FunctionRef<void(Entity)> visit);

std::optional<RelationId> FindRelation(const View& view, GraphId graph, std::string_view name);
std::vector<std::string> ReadRelationNames(const View& view, GraphId graph);  // By number.
void WriteRelationNumber(Transaction& transaction, GraphId graph, std::string_view name,
                         RelationId number);

}  // namespace hydrastore::store
