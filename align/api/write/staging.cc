#include "align/api/write/staging.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <ctime>
#include <span>
#include <utility>

#include "store/failure.h"
#include "store/feed.h"
#include "store/graph_writer.h"
#include "store/judgements.h"

namespace hydrastore::api {
namespace {

using store::GraphId;
using store::kReference;

// A write that only takes away makes no graph: its name is then more likely a slip.
GraphId FindOrMake(store::Catalog& catalog, const std::string& name, const store::Edit& edit) {
  const bool takes = edit.removes_all || !edit.removed.empty() || edit.retracted.ids.size() > 0;
  if (takes && edit.added.ids.size() == 0) return catalog.Require(name);
  if (!catalog.Find(name)) catalog.graphs.push_back({name});
  const GraphId graph = *catalog.Find(name);
  catalog.graphs[graph].removed = false;
  return graph;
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

Reply Stage(const Staging& staging, TrimRequest request) {
  store::TrimEvents(staging.view, staging.transaction, staging.catalog, request.through);
  return {};
}

}  // namespace hydrastore::api
