#include "align/api/query/counterparts.h"

#include <algorithm>
#include <cstddef>
#include <map>
#include <span>
#include <tuple>
#include <utility>

#include "align/api/query/fact_merger.h"
#include "align/api/query/fact_reader.h"
#include "align/api/query/runs.h"
#include "store/derived.h"

namespace hydrastore::api {
namespace {

using store::Edge;
using store::EntityId;
using store::GraphId;
using Edges = std::span<const Edge>;

// These keep a query about one entity quick, whatever the size of the graphs.
constexpr std::size_t kMaxSampled = 1000;
constexpr std::size_t kMaxComparisons = 256;

// Of the pairs of entities that two roles both join, those whose dates tell something.
struct Votes {
  // From 1, if no dates contradict, to -1, if all do.
  [[nodiscard]] float Balance() const {
    return against == 0 ? 1 : (in_favour - against) / (in_favour + against);
  }

  // Of the rarer role's links, that must have the other role too. Less would be enough as evidence,
  // but would take "died in" for "born in", the more easily where no dates can object.
  [[nodiscard]] float LeastShare() const { return in_favour > 0 ? 1.F / 3 : 1.F / 2; }

  float in_favour = 0;
  float against = 0;
};
using Poll = std::map<std::pair<store::Role, store::Role>, Votes>;

// The facts are all between one pair of linked entities.
void Vote(Edges ours, Edges theirs, Poll& poll) {
  if (ours.size() * theirs.size() > kMaxComparisons) return;
  std::map<Poll::key_type, bool> agree;
  for (const Edge& a : ours) {
    for (const Edge& b : theirs) {
      if (const auto same = AreOneEvent(a, b)) agree[{a.role, b.role}] |= *same;
    }
  }
  for (const auto& [roles, same] : agree) ++(same ? poll[roles].in_favour : poll[roles].against);
}

Poll PollDates(const store::View& view, const store::Catalog& catalog, GraphId graph) {
  const FactReader source(view, catalog, graph);
  const FactReader reference(view, catalog, store::kReference);
  const std::size_t nodes = catalog.graphs[graph].nodes;
  Poll poll;
  for (std::size_t at = 0; at < nodes; at += 1 + nodes / kMaxSampled) {
    const auto entity = static_cast<EntityId>(at);
    const std::vector<EntityId> heads = Links(view, {graph}, store::kSource, entity);
    if (heads.empty()) continue;
    std::vector<Edge> ours = source.Edges(entity);
    std::erase_if(ours, [](const Edge& edge) { return !store::IsHeadRole(edge.role); });
    if (ours.empty()) continue;
    const std::vector<Edge> theirs = reference.Edges(heads.front());
    ForEachRun(Edges(ours), &Edge::neighbour, [&](Edges run) {
      for (const EntityId tail : Links(view, {graph}, store::kSource, run.front().neighbour)) {
        Vote(run, std::ranges::equal_range(theirs, tail, {}, &Edge::neighbour), poll);
      }
    });
  }
  return poll;
}

}  // namespace

std::vector<EntityId> Links(const store::View& view, store::GraphPair pair, store::Side side,
                            EntityId entity) {
  std::vector<EntityId> links;
  for (const store::Answer& answer :
       view.GetItems<store::Answer>(store::AnswersKey(pair, side).With(entity))) {
    if (answer.accepted != 0) links.push_back(answer.other);
  }
  return links;
}

std::vector<store::RolePair> Counterparts(const store::View& view, const store::Catalog& catalog,
                                          GraphId graph) {
  store::Generation counts = store::ReadGeneration(view, {graph}).value_or(store::Generation{});
  if (counts.correspondence.empty()) return {};
  Poll poll = PollDates(view, catalog, graph);
  for (store::RolePair& pair : counts.correspondence) {
    pair.value *= poll[{pair.source, pair.target}].Balance();
  }
  std::erase_if(counts.correspondence, [&](const store::RolePair& pair) {
    const float rarer = std::min(counts.support[store::kSource].at(pair.source),
                                 counts.support[store::kTarget].at(pair.target));
    return !store::IsHeadRole(pair.source) || pair.value <= 0 ||
           pair.value < poll[{pair.source, pair.target}].LeastShare() * rarer;
  });
  std::ranges::sort(counts.correspondence, {}, [](const store::RolePair& pair) {
    return std::tuple(-pair.value, pair.source, pair.target);
  });
  return std::move(counts.correspondence);
}

}  // namespace hydrastore::api
