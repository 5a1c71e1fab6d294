#include "align/api/query/pair_reader.h"

#include <utility>

#include "align/api/query/answer_reader.h"
#include "store/directory.h"
#include "store/failure.h"
#include "store/judgements.h"

namespace hydrastore::api {

using store::EntityId;
using store::Side;

std::vector<store::GraphPair> PairsOf(const store::Catalog& catalog, store::GraphId graph) {
  std::vector<store::GraphPair> pairs = catalog.PairsOf(graph);
  std::erase_if(pairs, [&](store::GraphPair pair) { return catalog.graphs[pair.source].removed; });
  return pairs;
}

std::pair<store::GraphPair, Side> RequirePair(const store::Catalog& catalog, std::string_view first,
                                              std::string_view second) {
  const std::array graphs = {catalog.Require(first), catalog.Require(second)};
  if (std::ranges::count(graphs, store::kReference) != 1) {
    throw store::Failure(ErrorCode::kInvalidArgument, "name the reference graph, \"" +
                                                          catalog.graphs[store::kReference].name +
                                                          "\", and one other");
  }
  return {{std::ranges::max(graphs)}, store::SideOf(graphs[0])};
}

PairReader::PairReader(const store::View& view, const store::Catalog& catalog,
                       store::GraphPair pair)
    : view_(view),
      catalog_(catalog),
      pair_(pair),
      world_(view, view, pair),
      relations_{store::ReadRelationNames(view, pair.source),
                 store::ReadRelationNames(view, pair.target)} {
  world_.CatchUp(catalog);
}

bool PairReader::Exists(Side side, EntityId entity) const {
  return api::Exists(view_, catalog_, pair_[side], entity,
                     store::ReadEntity(view_, pair_[side], entity).described);
}

// Those of the pair, and that one of the two has no counterpart. Either may be kNoEntity.
std::vector<StoredJudgement> PairReader::Judgements(EntityId source, EntityId target) const {
  std::vector<StoredJudgement> found;
  for (const auto& [side, entity] :
       {std::pair(store::kSource, source), std::pair(store::kTarget, target)}) {
    for (const store::Judged& judged : store::ReadJudgements(view_, pair_, side, entity)) {
      if (judged.other == store::kNoEntity || (side == store::kSource && judged.other == target)) {
        found.push_back(store::Recall(view_, pair_, side, entity, judged));
      }
    }
  }
  return found;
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
  auto answers = view_.GetItems<store::Answer>(store::AnswersKey(pair_, side).With(entity));
  std::erase_if(answers,
                [&](const store::Answer& answer) { return !Exists(Other(side), answer.other); });
  return answers;
}

}  // namespace hydrastore::api
