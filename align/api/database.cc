#include "hydrastore/database.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <utility>
#include <vector>

#include "align/api/answer_reader.h"
#include "align/api/explainer.h"
#include "align/api/guard.h"
#include "align/api/inspector.h"
#include "align/api/text.h"
#include "align/engine.h"
#include "store/folder.h"
#include "store/graph_writer.h"
#include "store/judgements.h"

namespace hydrastore {
namespace {

using store::GraphId;
using store::kReference;

store::Ruling ToRuling(Verdict verdict) {
  if (verdict == Verdict::kForget) return store::Ruling::kNone;
  return verdict == Verdict::kSame ? store::Ruling::kSame : store::Ruling::kDifferent;
}

}  // namespace

struct Database::State {
  State(const std::filesystem::path& folder, Options given)
      : options(std::move(given)), store(folder, options.access), pool(options.threads) {}

  // Commits what `change(view, transaction, catalog)` does.
  template <typename Change>
  void Commit(bool durable, Change change) {
    store::Transaction transaction(store);
    const store::View view = store.Latest();
    store::Catalog catalog = store::Catalog::Read(view);
    change(view, transaction, catalog);
    catalog.Write(transaction);
    transaction.Commit(durable);
  }

  AlignReport Align(align::Searches searches = align::Searches::kWhenMany) {
    AlignReport report;
    store.RequireWritable();
    const auto graphs = store::Catalog::Read(store.Latest()).graphs;
    for (GraphId source = kReference + 1; source < graphs.size(); ++source) {
      const auto& [changes, waiting] = graphs[source].queues;
      if (changes.size == 0 && (waiting.size == 0 || searches != align::Searches::kNow)) continue;
      const align::EngineOptions engine_options{options.cache_bytes / (graphs.size() - 1),
                                                options.on_progress};
      try {
        engines.try_emplace(source, store, store::GraphPair{source}, pool, engine_options)
            .first->second.Run(searches, report);
      } catch (...) {
        engines.erase(source);
        throw;
      }
    }
    return report;
  }

  // Calls `read` with a store that has every column family open, which a reader's own has not.
  auto ReadEverything(auto read) const {
    if (options.access != Access::kRead) return read(store);
    return read(store::Store(store.folder().path(), Access::kRead, store::Scope::kEverything));
  }

  Options options;
  store::Store store;
  std::mutex writing;  // Guards what follows, and makes commits take turns.
  align::WorkerPool pool;
  std::map<GraphId, align::Engine> engines;
};

Database::Database(std::unique_ptr<State> state) : state_(std::move(state)) {}
Database::Database(Database&&) noexcept = default;
Database& Database::operator=(Database&&) noexcept = default;
Database::~Database() = default;

Result<Database> Database::Open(const std::filesystem::path& folder, Options options) {
  return api::Guard([&] { return Database(std::make_unique<State>(folder, std::move(options))); });
}

Result<WriteReport> Database::Apply(std::string_view graph, Write write, WriteOptions options) {
  return api::Guard([&] {
    api::RequireId(graph, "the graph's name");
    const std::scoped_lock lock(state_->writing);
    WriteReport report;
    state_->Commit(options.durable, [&](auto& view, auto& transaction, store::Catalog& catalog) {
      if (!catalog.Find(graph)) {
        catalog.graphs.push_back({std::string(graph)});
        state_->engines.clear();  // Each has a smaller share of the cache now.
      }
      report = store::GraphWriter(view, transaction, catalog, catalog.Require(graph))
                   .Write(std::move(write.draft()));
    });
    if (options.align) state_->Align();
    return report;
  });
}

Result<> Database::Judge(std::string_view source_graph, std::string_view target_graph,
                         std::span<const Judgement> judgements, WriteOptions options) {
  return api::Guard([&] {
    const std::scoped_lock lock(state_->writing);
    state_->Commit(options.durable, [&](auto& view, auto& transaction, store::Catalog& catalog) {
      const GraphId first = catalog.Require(source_graph);
      const GraphId second = catalog.Require(target_graph);
      if ((first == kReference) == (second == kReference)) {
        throw store::Failure(ErrorCode::kInvalidArgument,
                             "a judgement is between the reference graph, \"" +
                                 catalog.graphs[kReference].name + "\", and one other");
      }
      std::vector<store::RuledPair> rulings;
      for (auto [source, target, verdict] : judgements) {
        api::RequireId(source, "a judgement's source");
        api::RequireId(target, "a judgement's target");
        if (first == kReference) std::swap(source, target);
        rulings.push_back({source, target, ToRuling(verdict)});
      }
      store::WriteJudgements(view, transaction, catalog, {std::max(first, second)}, rulings);
    });
    if (options.align) state_->Align();
  });
}

Result<AlignReport> Database::Align() {
  return api::Guard([&] {
    const std::scoped_lock lock(state_->writing);
    return state_->Align(align::Searches::kNow);
  });
}

Result<AlignReport> Database::Rebuild(Stages stages) {
  return api::Guard([&] {
    if (!stages.dense && !stages.evidence) {
      throw store::Failure(
          ErrorCode::kInvalidArgument,
          "with both dense and evidence switched off, nothing is left to align by");
    }
    const std::scoped_lock lock(state_->writing);
    state_->engines.clear();
    state_->Commit(
        /*durable=*/false, [&](auto& /*view*/, auto& transaction, store::Catalog& catalog) {
          catalog.stages = stages;
          for (GraphId source = kReference + 1; source < catalog.graphs.size(); ++source) {
            store::ForgetDerived(transaction, catalog, {source});
          }
        });
    return state_->Align();
  });
}

Result<Alignment> Database::Get(std::string_view graph, std::string_view id,
                                std::size_t top) const {
  return api::Guard(
      [&] { return api::AnswerReader(state_->store.Snapshot()).Get(graph, id, top); });
}

Result<> Database::Export(std::string_view source_graph, std::string_view target_graph,
                          std::size_t top,
                          const std::function<void(const Alignment&)>& visit) const {
  return api::Guard([&] {
    api::AnswerReader(state_->store.Snapshot()).Export(source_graph, target_graph, top, visit);
  });
}

Result<Status> Database::GetStatus() const {
  return api::Guard([&] { return api::AnswerReader(state_->store.Latest()).GetStatus(); });
}

Result<std::vector<Explanation>> Database::Explain(std::string_view graph, std::string_view id,
                                                   std::string_view other_id) const {
  return api::Guard([&] {
    return state_->ReadEverything([&](const store::Store& store) {
      return api::Explain(store.Snapshot(), graph, id, other_id);
    });
  });
}

Result<std::vector<EntityInspection>> Database::Inspect(std::string_view graph,
                                                        std::string_view id) const {
  return api::Guard([&] {
    return state_->ReadEverything(
        [&](const store::Store& store) { return api::Inspect(store.Snapshot(), graph, id); });
  });
}

Result<StoreInspection> Database::Inspect() const {
  return api::Guard([&] {
    return state_->ReadEverything([](const store::Store& store) { return api::Inspect(store); });
  });
}

}  // namespace hydrastore
