#include "store/directory.h"

#include "store/flat.h"
#include "store/names.h"

namespace hydrastore::store {
namespace {

Key IdKey(GraphId graph, std::string_view id) { return Key(Family::kPublished, 'i', graph, id); }
Key EntitiesKey(GraphId graph) { return Key(Family::kPublished, 'e', graph); }
Key RelationKey(GraphId graph, std::string_view name) {
  return Key(Family::kFacts, 'r', graph, name);
}

std::optional<std::uint32_t> ReadNumber(const View& view, const Key& key) {
  thread_local std::string record;
  if (!view.Get(key, record)) return std::nullopt;
  return Verified<fb::Number>(record).value();
}

void WriteNumber(Transaction& transaction, const Key& key, std::uint32_t number) {
  auto& builder = Builder();
  transaction.Put(key, Finish(builder, fb::CreateNumber(builder, number)));
}

Entity DecodeEntity(const std::string& record) {
  const auto& stored = Verified<fb::Entity>(record);
  Entity entity{.id = stored.id()->str(),
                .described = stored.described(),
                .has_name_vector = stored.has_name_vector()};
  for (const auto* name : *stored.names()) entity.names.push_back(name->str());
  for (const auto* name : *stored.folded_names()) entity.folded_names.push_back(name->str());
  return entity;
}

}  // namespace

std::string Entity::DisplayName() const { return names.empty() ? NameInId(id) : names.front(); }

std::optional<EntityId> FindEntity(const View& view, GraphId graph, std::string_view id) {
  return ReadNumber(view, IdKey(graph, id));
}

void WriteEntityNumber(Transaction& transaction, GraphId graph, std::string_view id,
                       EntityId number) {
  WriteNumber(transaction, IdKey(graph, id), number);
}

Entity ReadEntity(const View& view, GraphId graph, EntityId number) {
  thread_local std::string record;
  if (!view.Get(EntitiesKey(graph).With(number), record)) {
    throw Failure(ErrorCode::kDamaged, "the store is damaged: an entity's record is missing");
  }
  return DecodeEntity(record);
}

void WriteEntity(Transaction& transaction, GraphId graph, EntityId number, const Entity& entity) {
  auto& builder = Builder();
  const auto id = builder.CreateString(entity.id);
  const auto names = builder.CreateVectorOfStrings(entity.names);
  const auto folded_names = builder.CreateVectorOfStrings(entity.folded_names);
  transaction.Put(EntitiesKey(graph).With(number),
                  Finish(builder, fb::CreateEntity(builder, id, names, folded_names,
                                                   entity.described, entity.has_name_vector)));
}

void ScanEntities(const View& view, GraphId graph, absl::FunctionRef<void(Entity)> visit) {
  const Key entities = EntitiesKey(graph);
  view.Scan(entities, entities, [&](std::string_view /*key*/, const std::string& record) {
    visit(DecodeEntity(record));
    return true;
  });
}

std::optional<RelationId> FindRelation(const View& view, GraphId graph, std::string_view name) {
  return ReadNumber(view, RelationKey(graph, name));
}

std::vector<std::string> ReadRelationNames(const View& view, GraphId graph) {
  std::vector<std::string> names;
  const Key relations = RelationKey(graph, "");
  view.Scan(relations, relations, [&](std::string_view key, const std::string& record) {
    const std::size_t number = Verified<fb::Number>(record).value();
    if (number >= names.size()) names.resize(number + 1);
    names[number] = key.substr(relations.bytes().size());
    return true;
  });
  return names;
}

void WriteRelationNumber(Transaction& transaction, GraphId graph, std::string_view name,
                         RelationId number) {
  WriteNumber(transaction, RelationKey(graph, name), number);
}

}  // namespace hydrastore::store
