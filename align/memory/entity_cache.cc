#include "align/memory/entity_cache.h"

#include <absl/strings/ascii.h>

#include "store/directory.h"
#include "store/judgements.h"
#include "store/name_vectors.h"
#include "store/names.h"
#include "store/paged_set.h"

namespace hydrastore::align {
namespace {

// The roles in which an entity is said to be of a type: rdf:type and its like.
std::vector<Role> TypeRoles(const store::View& view, store::GraphId graph) {
  constexpr std::array<std::string_view, 7> kSpellings = {"type", "hastype", "instanceof", "p31",
                                                          "isa",  "class",   "kind"};
  std::vector<Role> roles;
  store::RelationId relation = 0;
  for (std::string& name : store::ReadRelationNames(view, graph)) {
    name.erase(0, name.find_last_of("/#:") + 1);
    std::erase_if(name, [](char letter) { return !absl::ascii_isalnum(letter); });
    absl::AsciiStrToLower(&name);
    if (std::ranges::count(kSpellings, name) > 0) roles.push_back(store::HeadRole(relation));
    ++relation;
  }
  return roles;
}

}  // namespace

store::Ruling Givens::RulingOn(EntityId target) const {
  const auto found = std::ranges::lower_bound(judged, target, {}, &store::Judged::other);
  return found != judged.end() && found->other == target ? found->ruling : store::Ruling::kNone;
}

std::size_t HeapBytes(const Givens& givens) {
  return HeapBytes(givens.judged) + HeapBytes(givens.same);
}

EntityCache::EntityCache(const store::View& view, GraphPair pair)
    : view_(view), pair_(pair), tokens_(view, pair) {}

Node EntityCache::LoadNode(Side side, EntityId entity) const {
  std::vector edges = store::ReadSet<store::Edge>(view_, store::EdgesKey(pair_[side], entity));
  for (const store::Edge& edge : edges) {
    if (edge.neighbour >= size(side) || edge.role >= roles(side)) ThrowStrayNumber();
  }
  return {entity, std::move(edges), sides_[side].type_roles};
}

Label EntityCache::LoadLabel(Side side, EntityId entity) const {
  return {store::ReadEntity(view_, pair_[side], entity), side, tokens_, entities(), same_ids_};
}

Givens EntityCache::LoadGivens(EntityId source) const {
  Givens givens{store::ReadJudgements(view_, pair_, kSource, source), {}};
  for (const store::Judged& judged : givens.judged) {
    if (judged.ruling == store::Ruling::kSame) givens.same.push_back(judged.other);
  }
  if (!givens.same.empty() || store::IsAlone(givens.judged)) return givens;
  const EntityId twin = Twin(kSource, source);
  if (twin != kNoEntity && givens.RulingOn(twin) == store::Ruling::kNone &&
      !IsAlone(kTarget, twin)) {
    givens.same = {twin};
  }
  return givens;
}

std::vector<float> EntityCache::ReadNameVector(Side side, EntityId entity) const {
  return store::ReadNameVector(view_, pair_[side], entity);
}

bool EntityCache::IsAlone(Side side, EntityId entity) const {
  return has_loners_ && store::IsAlone(store::ReadJudgements(view_, pair_, side, entity));
}

EntityId EntityCache::Twin(Side side, EntityId entity) const {
  const std::string& id = label(side, entity).shared_id;
  if (id.empty()) return kNoEntity;
  for (const std::string& spelling :
       {id, id.starts_with('<') ? id.substr(1, id.size() - 2) : '<' + id + '>'}) {
    const auto twin = store::FindEntity(view_, pair_[Other(side)], spelling);
    if (twin && !label(Other(side), *twin).shared_id.empty()) return *twin;
    if (!store::IsAbsoluteIri(id)) break;
  }
  return kNoEntity;
}

void EntityCache::CatchUp(const store::Catalog& catalog) {
  const bool same_ids = catalog.graphs[pair_.source].settings.same_ids;
  if (std::exchange(same_ids_, same_ids) != same_ids) Clear();
  for (const Side side : kSides) {
    Tables& tables = sides_[side];
    const store::GraphInfo& graph = catalog.graphs[pair_[side]];
    tables.size = graph.nodes;
    tables.described = graph.entities;
    if (tables.roles != store::HeadRole(graph.relations))
      tables.type_roles = TypeRoles(view_, pair_[side]);
    tables.roles = store::HeadRole(graph.relations);
    tables.name_vectors = graph.name_vectors;
    tables.has_literals = graph.literals > 0;
    tables.nodes.Grow(tables.size);
    tables.timelines.Grow(tables.size);
    tables.labels.Grow(tables.size);
  }
  has_loners_ = catalog.graphs[pair_.source].has_loners;
  givens_.Grow(size(kSource));
  tokens_.CatchUp();
}

void EntityCache::ForgetFacts(Side side, EntityId entity) {
  sides_[side].nodes.Drop(entity);
  sides_[side].timelines.Drop(entity);
}

void EntityCache::Forget(Side side, EntityId entity) {
  ForgetFacts(side, entity);
  sides_[side].labels.Drop(entity);
  if (side == kSource) givens_.Drop(entity);
}

void EntityCache::ClearTimelines() {
  for (Tables& tables : sides_) tables.timelines.Clear();
}

void EntityCache::ClearLabels() {
  for (Tables& tables : sides_) tables.labels.Clear();
}

void EntityCache::Clear() {
  ClearTimelines();
  ClearLabels();
  for (Tables& tables : sides_) tables.nodes.Clear();
  givens_.Clear();
  tokens_.Clear();
}

std::size_t EntityCache::bytes() const {
  std::size_t bytes = tokens_.bytes() + givens_.bytes();
  for (const Tables& tables : sides_) {
    bytes += tables.nodes.bytes() + tables.timelines.bytes() + tables.labels.bytes();
  }
  return bytes;
}

std::uint64_t EntityCache::nodes_read() const {
  return sides_[kSource].nodes.loads() + sides_[kTarget].nodes.loads();
}

}  // namespace hydrastore::align
