// Stages what models have said.

#include <utility>
#include <vector>

#include "align/api/write/staging.h"
#include "align/evidence/opinions.h"
#include "align/llm/embedding.h"
#include "store/graph_writer.h"
#include "store/queue.h"

namespace hydrastore::api {
namespace {

void AddUsage(const Staging& staging, store::ModelKind kind, ModelUsage spent) {
  const ModelUsage before = store::ReadUsage(staging.view, kind);
  spent.calls += before.calls;
  spent.tokens += before.tokens;
  staging.transaction.Put(store::UsageKey(kind), store::EncodeRecord(spent));
}

// The sources whose odds the verdicts change.
std::vector<store::Change> Affected(const store::View& view, const llm::Verdicts& verdicts) {
  const store::GraphPair pair{verdicts.graph};
  const auto before =
      store::ReadRecord<store::Trust>(view, store::TrustKey(pair)).value_or(store::Trust());
  if (align::WeighVerdicts(before).picked == 0 && align::WeighVerdicts(verdicts.trust).picked == 0)
    return {};
  std::vector<store::Change> changes;
  changes.reserve(verdicts.opinions.size());
  for (const auto& [source, opinion] : verdicts.opinions) changes.push_back({source});
  if (before == verdicts.trust) return changes;
  const store::Key opinions = store::OpinionsKey(pair);
  view.Scan(opinions, opinions, [&](std::string_view key, const std::string& /*record*/) {
    changes.push_back({store::NumberAt<store::EntityId>(key, opinions.bytes().size())});
    return true;
  });
  return changes;
}

}  // namespace

Reply Stage(const Staging& staging, const llm::Verdicts& verdicts) {
  const auto& [view, transaction, catalog] = staging;
  AddUsage(staging, store::ModelKind::kLlm, verdicts.spent);
  for (const auto& [hash, reply] : verdicts.replies) {
    transaction.Put(store::RepliesKey().With(hash), store::EncodeRecord(reply));
  }
  if (catalog.graphs.at(verdicts.graph).removed) return {};
  const store::GraphPair pair{verdicts.graph};
  transaction.Put(store::TrustKey(pair), store::EncodeRecord(verdicts.trust));
  for (const auto& [source, opinion] : verdicts.opinions) {
    transaction.Put(store::OpinionsKey(pair).With(source), store::EncodeRecord(opinion));
  }
  const std::vector<store::Change> changes = Affected(view, verdicts);
  store::Enqueue(transaction, catalog, pair, store::kChanges, changes);
  if (!changes.empty()) ++catalog.last_write;
  return {};
}

Reply Stage(const Staging& staging, const llm::EmbeddedNames& embedded) {
  const auto& [view, transaction, catalog] = staging;
  AddUsage(staging, store::ModelKind::kEmbed, embedded.spent);
  store::Edit edit;
  edit.name_vector_model = embedded.spent.model;
  for (const auto& [number, text, vector] : embedded.names) {
    // It may have been renamed or retracted while the model worked.
    const store::Entity entity = store::ReadEntity(view, embedded.graph, number);
    if (llm::TextToEmbed(entity) == text) edit.added.SetNameVector(entity.id, vector);
  }
  if (edit.added.name_vectors.empty()) return {};

  // A model's first vectors replace all those of the last.
  edit.replaces.name_vectors =
      !catalog.name_vector_model.empty() && catalog.name_vector_model != edit.name_vector_model;
  for (store::GraphId graph = 0; graph < catalog.graphs.size(); ++graph) {
    if (!edit.replaces.name_vectors || graph == embedded.graph) continue;
    store::Edit clearing;
    clearing.replaces = edit.replaces;
    store::GraphWriter(view, transaction, catalog, graph).Write(std::move(clearing));
  }
  store::GraphWriter(view, transaction, catalog, embedded.graph).Write(std::move(edit));
  ++catalog.last_write;
  return {};
}

}  // namespace hydrastore::api
