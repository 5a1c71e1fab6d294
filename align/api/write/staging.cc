#include "align/api/write/staging.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <ctime>
#include <span>
#include <utility>

#include "store/directory.h"
#include "store/failure.h"
#include "store/feed.h"
#include "store/graph_writer.h"
#include "store/judgements.h"
#include "store/queue.h"

namespace hydrastore::api {
namespace {

using store::GraphId;
using store::kReference;

// A write that only takes away makes no graph: its name is then more likely a slip.
GraphId FindOrMake(store::Catalog& catalog, const std::string& name, const store::Edit& edit) {
  const bool takes = edit.removes_all || !edit.removed.empty() || edit.retracted.ids.size() > 0;
  if (takes && edit.added.ids.size() == 0) return catalog.Require(name);
  if (!catalog.Find(name)) catalog.graphs.push_back({.name = name, .removed = true});
  const GraphId graph = *catalog.Find(name);
  if (catalog.graphs[graph].removed)
    catalog.graphs[graph].settings = catalog.graphs[kReference].settings;
  catalog.graphs[graph].removed = false;
  return graph;
}

// The sources whose ID the reference has too.
std::vector<store::Change> EqualIds(const store::View& view, store::GraphPair pair) {
  std::vector<store::Change> changes;
  store::EntityId number = 0;
  store::ScanEntities(view, pair.source, [&](const store::Entity& entity) {
    if (store::FindEntity(view, pair.target, entity.id)) changes.push_back({number});
    ++number;
  });
  return changes;
}

void SwapEnds(std::span<StoredJudgement> judgements) {
  for (StoredJudgement& judgement : judgements) std::swap(judgement.source, judgement.target);
}

}  // namespace

Reply Stage(const Staging& staging, WriteRequest request) {
  const auto& [view, transaction, catalog] = staging;
  const GraphId graph = FindOrMake(catalog, request.graph, request.edit);
  const bool removes_graph = request.edit.removes_all && graph != kReference;
  const std::uint64_t facts_before = catalog.graphs[graph].facts;
  WriteReport report =
      store::GraphWriter(view, transaction, catalog, graph).Write(std::move(request.edit));
  if (report.needs_force && !request.force) {
    throw store::Failure(
        ErrorCode::kNeedsForce,
        absl::StrCat("this would remove ", report.facts_removed, " of the ", facts_before,
                     " facts of \"", request.graph, "\", ", report.names_removed, " names and ",
                     report.name_vectors_removed,
                     " name vectors, as a truncated file would; nothing was changed"));
  }
  catalog.graphs[graph].removed = removes_graph;
  report.write = ++catalog.last_write;
  return {.written = report};
}

Reply Stage(const Staging& staging, JudgeRequest request) {
  const auto& [view, transaction, catalog] = staging;
  const GraphId first = catalog.Require(request.source_graph);
  const GraphId second = catalog.Require(request.target_graph);
  if ((first == kReference) == (second == kReference)) {
    throw store::Failure(ErrorCode::kInvalidArgument,
                         "a judgement is between the reference graph, \"" +
                             catalog.graphs[kReference].name + "\", and one other");
  }
  const std::int64_t now = std::time(nullptr);
  for (StoredJudgement& judgement : request.judgements) judgement.time = now;
  if (first == kReference) SwapEnds(request.judgements);
  JudgeReport report = store::WriteJudgements(view, transaction, catalog, {std::max(first, second)},
                                              request.judgements);
  if (first == kReference) SwapEnds(report.replaced);
  report.write = ++catalog.last_write;
  return {.judged = std::move(report)};
}

Reply Stage(const Staging& staging, const SettingsRequest& request) {
  const auto& [view, transaction, catalog] = staging;
  const GraphId named = catalog.Require(request.graph);
  for (GraphId graph = 0; graph < catalog.graphs.size(); ++graph) {
    if ((named != kReference && graph != named) || catalog.graphs[graph].removed) continue;
    Settings& settings = catalog.graphs[graph].settings;
    const Settings before = settings;
    settings = {request.change.min_confidence.value_or(before.min_confidence),
                request.change.same_ids.value_or(before.same_ids)};
    if (graph == kReference || settings == before) continue;
    std::vector<store::Change> changes;
    if (settings.same_ids != before.same_ids) changes = EqualIds(view, {graph});
    if (settings.min_confidence != before.min_confidence) changes.push_back({store::kNoEntity});
    store::Enqueue(transaction, catalog, {graph}, store::kChanges, changes);
  }
  return {.written = {.write = ++catalog.last_write}};
}

Reply Stage(const Staging& staging, TrimRequest request) {
  store::TrimEvents(staging.view, staging.transaction, staging.catalog, request.through);
  return {};
}

}  // namespace hydrastore::api
