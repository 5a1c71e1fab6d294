#include <algorithm>

#include "align/api/query/audit.h"
#include "align/api/query/pair_reader.h"
#include "align/batcher.h"
#include "align/random.h"
#include "store/names.h"

namespace hydrastore::api {
namespace {

using store::EntityId;
using store::kSource;
using store::kTarget;
using store::Side;

constexpr std::size_t kMaxSample = 500;

std::vector<EntityId> Sample(const PairReader& reader, Side side) {
  const align::EntityCache& entities = reader.world().entities;
  auto sample = align::EvenSample(align::Batcher::Numbers(entities.size(side)), kMaxSample);
  std::erase_if(sample, [&](EntityId entity) {
    return entities.IsLiteral(side, entity) || !reader.Exists(side, entity);
  });
  return sample;
}

double Share(const std::vector<EntityId>& sample, absl::FunctionRef<bool(EntityId)> holds) {
  return static_cast<double>(std::ranges::count_if(sample, holds)) /
         std::max(1.0, static_cast<double>(sample.size()));
}

Prospects::Graph Describe(const PairReader& reader, Side side) {
  const align::EntityCache& entities = reader.world().entities;
  const std::vector<EntityId> sample = Sample(reader, side);
  return {
      Share(sample, [&](EntityId entity) { return !entities.label(side, entity).names.empty(); }),
      Share(sample, [&](EntityId entity) { return entities.node(side, entity).dated(); })};
}

}  // namespace

Prospects Assess(const store::View& view, GraphNames graphs) {
  const store::Catalog catalog = store::Catalog::Read(view);
  const auto [pair, first] = RequirePair(catalog, graphs.source, graphs.target);
  const PairReader reader(view, catalog, pair);
  Prospects prospects{Describe(reader, first), Describe(reader, Other(first))};

  const align::EntityCache& entities = reader.world().entities;
  const Side smaller =
      entities.described(kSource) <= entities.described(kTarget) ? kSource : kTarget;
  const auto twin = [&, other_graph = pair[Other(smaller)]](EntityId entity) {
    const std::string id = reader.Name(smaller, entity).id;
    const bool counts = !store::IsAbsoluteIri(id) && !id.starts_with("_:");
    return counts ? store::FindEntity(view, other_graph, id) : std::nullopt;
  };
  const std::vector<EntityId> sample = Sample(reader, smaller);
  prospects.equal_ids = Share(sample, [&](EntityId entity) { return twin(entity).has_value(); });
  prospects.equal_ids_linked_otherwise = Share(sample, [&](EntityId entity) {
    const auto equal = twin(entity);
    return equal && std::ranges::any_of(reader.Answers(smaller, entity), [&](store::Answer answer) {
             return answer.accepted != 0 && answer.other != *equal;
           });
  });
  return prospects;
}

}  // namespace hydrastore::api
