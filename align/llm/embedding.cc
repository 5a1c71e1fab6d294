#include "align/llm/embedding.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "align/llm/prompter.h"

namespace hydrastore::llm {
namespace {

constexpr std::size_t kNamesInACommit = 2048;

using Save = std::function<void(EmbeddedNames)>;

class Embedder {
 public:
  Embedder(const store::View& view, EmbeddingModel& model, const Options& options, const Save& save)
      : view_(view), model_(model), options_(options), save_(save) {}

  bool Run() {
    bool went_well = true;
    try {
      if (catalog_.name_vector_model.empty() &&
          std::ranges::any_of(catalog_.graphs, &store::GraphInfo::name_vectors)) {
        throw ServerFailure(
            "the store has name vectors from a file, which must not mix with others");
      }
      for (store::GraphId graph = 0; graph < catalog_.graphs.size(); ++graph) EmbedGraph(graph);
      if (rejected_ > 0) {
        found_.spent.problem = absl::StrCat("names that the encoder rejects: ", rejected_,
                                            "; the first is that of ", first_rejection_);
      }
    } catch (const ServerFailure& failure) {
      found_.spent.problem = failure.what();
      went_well = false;
    }
    Flush();
    return went_well;
  }

 private:
  void EmbedGraph(store::GraphId graph) {
    const store::GraphInfo& info = catalog_.graphs[graph];
    if (!is_new_model_ && info.name_vectors == info.entities) return;
    if (!found_.names.empty()) Flush();
    found_.graph = graph;
    std::vector<EmbeddedName> lacking = FindLacking(graph);
    for (std::size_t at = 0; at < lacking.size(); at += EmbeddingModel::kBatchSize) {
      if (options_.on_progress)
        options_.on_progress({info.name, "embedding names", 0, at, lacking.size()});
      EmbedBatch(std::span(lacking).subspan(
          at, std::min(EmbeddingModel::kBatchSize, lacking.size() - at)));
      if (found_.names.size() >= kNamesInACommit) Flush();
    }
  }

  [[nodiscard]] std::vector<EmbeddedName> FindLacking(store::GraphId graph) const {
    std::vector<EmbeddedName> lacking;
    EntityId number = 0;
    store::ScanEntities(view_, graph, [&](const store::Entity& entity) {
      std::string text = is_new_model_ || !entity.has_name_vector ? TextToEmbed(entity) : "";
      if (!text.empty()) lacking.push_back({number, std::move(text)});
      ++number;
    });
    return lacking;
  }

  void EmbedBatch(std::span<EmbeddedName> names) {
    std::vector<std::string> texts;
    for (const EmbeddedName& name : names) texts.push_back(name.text);
    Embeddings batch = Ask(texts);
    if (batch.vectors.empty()) return Bisect(names, batch.problem);
    if (size_ == 0) size_ = batch.vectors[0].size();
    if (size_ != batch.vectors[0].size()) {
      throw ServerFailure(absl::StrCat("the model's vectors had ", size_, " numbers, and now have ",
                                       batch.vectors[0].size(),
                                       "; give another model another name"));
    }
    for (std::size_t at = 0; at < names.size(); ++at) {
      names[at].vector = std::move(batch.vectors[at]);
      found_.names.push_back(std::move(names[at]));
    }
  }

  // Finds the names to blame. A server that rejects a harmless word as well is to blame itself.
  void Bisect(std::span<EmbeddedName> names, const std::string& problem) {
    if (Ask({"name"}).vectors.empty()) throw ServerFailure(problem);
    if (names.size() > 1) {
      EmbedBatch(names.first(names.size() / 2));
      EmbedBatch(names.subspan(names.size() / 2));
    } else if (rejected_++ == 0) {
      first_rejection_ =
          absl::StrCat(catalog_.graphs[found_.graph].name, " ",
                       store::ReadEntity(view_, found_.graph, names[0].entity).id, ": ", problem);
    }
  }

  Embeddings Ask(const std::vector<std::string>& texts) {
    Embeddings embeddings = model_.Embed(texts);
    found_.spent.calls += embeddings.vectors.empty() ? 0 : 1;
    found_.spent.tokens += embeddings.tokens;
    return embeddings;
  }

  void Flush() { save_(std::exchange(found_, {found_.graph, {}, {found_.spent.model}})); }

  const store::View& view_;
  EmbeddingModel& model_;
  const Options& options_;
  const Save& save_;
  store::Catalog catalog_ = store::Catalog::Read(view_);
  bool is_new_model_ = catalog_.name_vector_model != options_.models.embed.model;
  std::size_t size_ = is_new_model_ ? 0 : catalog_.name_vector_size;  // Of a vector, if known.
  EmbeddedNames found_{.spent = {options_.models.embed.model}};
  std::size_t rejected_ = 0;
  std::string first_rejection_;
};

}  // namespace

std::string TextToEmbed(const store::Entity& entity) {
  if (!entity.described || store::IsLiteral(entity.id)) return "";
  return absl::StrJoin(NamesOf(entity), "; ");
}

bool EmbedNames(const store::View& view, EmbeddingModel& model, const Options& options,
                const Save& save) {
  return Embedder(view, model, options, save).Run();
}

}  // namespace hydrastore::llm
