#include "align/api/query/fact_reader.h"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include "align/api/query/answer_reader.h"
#include "align/api/time_points.h"
#include "store/directory.h"
#include "store/paged_set.h"

namespace hydrastore::api {

using store::Edge;
using store::EntityId;

FactReader::FactReader(const store::View& view, const store::Catalog& catalog, store::GraphId graph)
    : view_(view),
      catalog_(catalog),
      graph_(graph),
      relations_(store::ReadRelationNames(view, graph)) {}

std::vector<EntityId> FactReader::Entities(const std::optional<store::Period>& during) const {
  if (during) {
    if (auto some = store::EntitiesDuring(view_, catalog_, graph_, *during))
      return *std::move(some);
  }
  std::vector<EntityId> all(catalog_.graphs[graph_].nodes);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

std::vector<Edge> FactReader::Edges(EntityId entity) const {
  return store::ReadSet<Edge>(view_, store::EdgesKey(graph_, entity));
}

const FactEnd& FactReader::End(EntityId entity) {
  const auto [place, is_new] = ends_.try_emplace(entity);
  if (is_new) {
    const store::Entity stored = store::ReadEntity(view_, graph_, entity);
    const bool is_literal = store::IsLiteral(stored.id);
    place->second = {catalog_.graphs[graph_].name, stored.id.substr(is_literal ? 1 : 0),
                     stored.names.empty() ? "" : stored.names.front(), is_literal};
  }
  return place->second;
}

StoredFact FactReader::Show(EntityId owner, const Edge& edge) {
  const bool is_head = store::IsHeadRole(edge.role);
  return {End(is_head ? owner : edge.neighbour),
          relations_.at(store::RelationOf(edge.role)),
          End(is_head ? edge.neighbour : owner),
          {ToTimePoint(edge.start), ToTimePoint(edge.end)}};
}

std::optional<store::Period> PeriodOf(const FactQuery& query) {
  if (!query.during) return std::nullopt;
  return store::Period(ToDate(query.during->start), ToDate(query.during->end));
}

bool ComesBefore(const StoredFact& a, const StoredFact& b) {
  const auto order = [](const StoredFact& fact) {
    return std::tuple_cat(std::tie(fact.head.id, fact.relation, fact.tail.id, fact.tail.is_literal),
                          std::tuple(ToDate(fact.when.start), ToDate(fact.when.end)));
  };
  return order(a) < order(b);
}

void VisitFacts(const store::View& view, std::string_view graph, const FactQuery& query,
                const std::function<void(const StoredFact&)>& visit) {
  const store::Catalog catalog = store::Catalog::Read(view);
  const store::GraphId number = catalog.Require(graph);
  FactReader reader(view, catalog, number);
  const std::optional<store::Period> during = PeriodOf(query);
  const bool of_one = !query.id.empty();
  std::vector<EntityId> owners = of_one
                                     ? std::vector{RequireEntity(view, catalog, number, query.id)}
                                     : reader.Entities(during);
  std::ranges::sort(owners, {}, [&](EntityId owner) -> auto& { return reader.End(owner).id; });
  std::vector<StoredFact> facts;
  for (const EntityId owner : owners) {
    facts.clear();
    for (const Edge& edge : reader.Edges(owner)) {
      // Each fact is under both of its ends.
      const bool is_ours = store::IsHeadRole(edge.role) || (of_one && edge.neighbour != owner);
      if (is_ours && (!during || during->Holds(edge.start, edge.end))) {
        facts.push_back(reader.Show(owner, edge));
      }
    }
    std::ranges::sort(facts, ComesBefore);
    std::ranges::for_each(facts, std::cref(visit));
  }
}

}  // namespace hydrastore::api
