#include "store/catalog.h"

#include <algorithm>

#include "store/flat.h"

namespace hydrastore::store {
namespace {

Key CatalogKey() { return Key(Family::kPublished, 'c'); }

}  // namespace

Catalog Catalog::Read(const View& view) {
  Catalog catalog;
  thread_local std::string record;
  if (!view.Get(CatalogKey(), record)) return catalog;
  const auto& stored = Verified<fb::Catalog>(record);
  catalog.graphs.reserve(stored.graphs()->size());
  for (const fb::Graph* graph : *stored.graphs()) {
    catalog.graphs.push_back({graph->name()->str(),
                              graph->nodes(),
                              graph->literals(),
                              graph->relations(),
                              graph->facts(),
                              graph->name_vectors(),
                              graph->name_vector_writes(),
                              graph->entities(),
                              graph->removed(),
                              {std::bit_cast<QueueRange>(*graph->changes()),
                               std::bit_cast<QueueRange>(*graph->searches()),
                               std::bit_cast<QueueRange>(*graph->unfinished())},
                              graph->has_loners(),
                              {graph->min_confidence(), graph->same_ids()},
                              graph->sampled_right(),
                              graph->sampled_wrong()});
  }
  for (std::size_t bit = 0; bit < kStageNames.size(); ++bit) {
    catalog.stages.*kStageNames[bit].second = (stored.stages_off() >> bit & 1U) == 0;
  }
  catalog.name_vector_size = stored.name_vector_size();
  catalog.name_vector_model = flatbuffers::GetString(stored.name_vector_model());
  catalog.last_write = stored.last_write();
  catalog.last_event = stored.last_event();
  catalog.last_trimmed = stored.last_trimmed();
  catalog.last_request = stored.last_request();
  return catalog;
}

void Catalog::Write(Transaction& transaction) const {
  auto& builder = Builder();
  std::vector<flatbuffers::Offset<fb::Graph>> stored;
  stored.reserve(graphs.size());
  for (const GraphInfo& graph : graphs) {
    const auto queues = std::bit_cast<std::array<fb::QueueRange, 3>>(graph.queues);
    stored.push_back(
        fb::CreateGraph(builder, builder.CreateString(graph.name), graph.nodes, graph.literals,
                        graph.relations, graph.facts, graph.name_vectors, &queues[kChanges],
                        &queues[kSearches], &queues[kUnfinished], graph.entities, graph.has_loners,
                        graph.removed, graph.name_vector_writes, graph.settings.min_confidence,
                        graph.settings.same_ids, graph.sampled_right, graph.sampled_wrong));
  }
  std::uint32_t stages_off = 0;
  for (std::size_t bit = 0; bit < kStageNames.size(); ++bit) {
    if (!(stages.*kStageNames[bit].second)) stages_off |= 1U << bit;
  }
  transaction.Put(CatalogKey(), Finish(builder, fb::CreateCatalogDirect(
                                                    builder, &stored, stages_off, name_vector_size,
                                                    last_write, last_event, last_trimmed,
                                                    last_request, name_vector_model.c_str())));
}

std::optional<GraphId> Catalog::Find(std::string_view name) const {
  const auto found = std::ranges::find(graphs, name, &GraphInfo::name);
  if (found == graphs.end()) return std::nullopt;
  return static_cast<GraphId>(found - graphs.begin());
}

GraphId Catalog::Require(std::string_view name) const {
  if (const auto graph = Find(name); graph && !graphs[*graph].removed) return *graph;
  std::string known;
  for (const GraphInfo& graph : graphs) {
    if (!graph.removed) known += (known.empty() ? "\"" : ", \"") + graph.name + '"';
  }
  throw Failure(ErrorCode::kNoSuchGraph, "the store has no graph \"" + std::string(name) +
                                             "\"; it has " + (known.empty() ? "none" : known));
}

std::vector<GraphPair> Catalog::PairsOf(GraphId graph) const {
  std::vector<GraphPair> pairs;
  for (GraphId source = kReference + 1; source < graphs.size(); ++source) {
    const bool is_gone = graphs[source].removed && graphs[source].queued() == 0;
    if (graph == source || (graph == kReference && !is_gone)) pairs.push_back({source});
  }
  return pairs;
}

void Commit(Store& store, Transaction& transaction, bool durable,
            absl::FunctionRef<void(Catalog&)> change) {
  const auto lock = store.LockForWriting();
  Catalog catalog = Catalog::Read(store.Latest());
  change(catalog);
  catalog.Write(transaction);
  transaction.Commit(durable);
}

}  // namespace hydrastore::store
