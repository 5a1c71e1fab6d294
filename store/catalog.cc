#include "store/catalog.h"

#include <algorithm>

#include "store/flat.h"

namespace hydrastore::store {
namespace {

Key CatalogKey() { return Key(Family::kPublished, 'c'); }

}  // namespace

Catalog Catalog::Read(const View& view) {
  Catalog catalog;
  std::string record;
  if (!view.Get(CatalogKey(), record)) return catalog;
  for (const fb::Graph* graph : *Verified<fb::Catalog>(record).graphs()) {
    catalog.graphs.push_back({graph->name()->str(), graph->nodes(), graph->literals(),
                              graph->relations(), graph->facts(), graph->queue_begin(),
                              graph->queue_end(), graph->queued()});
  }
  return catalog;
}

void Catalog::Write(Transaction& transaction) const {
  auto& builder = Builder();
  std::vector<flatbuffers::Offset<fb::Graph>> stored;
  stored.reserve(graphs.size());
  for (const GraphInfo& graph : graphs) {
    stored.push_back(fb::CreateGraph(builder, builder.CreateString(graph.name), graph.nodes,
                                     graph.literals, graph.relations, graph.facts,
                                     graph.queue_begin, graph.queue_end, graph.queued));
  }
  transaction.Put(CatalogKey(), Finish(builder, fb::CreateCatalogDirect(builder, &stored)));
}

std::optional<GraphId> Catalog::Find(std::string_view name) const {
  const auto found = std::ranges::find(graphs, name, &GraphInfo::name);
  if (found == graphs.end()) return std::nullopt;
  return static_cast<GraphId>(found - graphs.begin());
}

GraphId Catalog::Require(std::string_view name) const {
  if (const auto graph = Find(name)) return *graph;
  std::string known;
  for (const GraphInfo& graph : graphs) known += (known.empty() ? "\"" : ", \"") + graph.name + '"';
  throw Failure(ErrorCode::kNoSuchGraph, "the store has no graph \"" + std::string(name) +
                                             "\"; it has " + (known.empty() ? "none" : known));
}

}  // namespace hydrastore::store
