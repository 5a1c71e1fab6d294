#include "align/api/pair_reader.h"

#include <utility>

#include "store/directory.h"

namespace hydrastore::api {

using store::EntityId;
using store::Side;

TimePoint ToTimePoint(store::Date date) {
  return date.known() ? TimePoint::Of(date.year(), date.month(), date.day()).value() : TimePoint();
}

std::vector<store::GraphPair> PairsOf(const store::Catalog& catalog, store::GraphId graph) {
  std::vector<store::GraphPair> pairs;
  for (store::GraphId source = store::kReference + 1; source < catalog.graphs.size(); ++source) {
    if (graph == source || graph == store::kReference) pairs.push_back({source});
  }
  return pairs;
}

PairReader::PairReader(const store::View& view, const store::Catalog& catalog,
                       store::GraphPair pair)
    : view_(view),
      catalog_(catalog),
      pair_(pair),
      world_(view, pair),
      relations_{store::ReadRelationNames(view, pair.source),
                 store::ReadRelationNames(view, pair.target)} {
  world_.CatchUp(catalog);
}

Named PairReader::Name(Side side, EntityId entity) const {
  const store::Entity stored = store::ReadEntity(view_, pair_[side], entity);
  if (store::IsLiteral(stored.id)) return {"", stored.id.substr(1)};
  return {stored.id, stored.DisplayName()};
}

NamedFact PairReader::Show(Side side, EntityId owner, const store::Edge& fact) const {
  NamedFact shown{Name(side, owner),
                  relation(side, fact.role),
                  Name(side, fact.neighbour),
                  {ToTimePoint(fact.start), ToTimePoint(fact.end)}};
  if (!store::IsHeadRole(fact.role)) std::swap(shown.head, shown.tail);
  return shown;
}

std::vector<store::Answer> PairReader::Answers(Side side, EntityId entity) const {
  return view_.GetItems<store::Answer>(store::AnswersKey(pair_, side).With(entity));
}

}  // namespace hydrastore::api
