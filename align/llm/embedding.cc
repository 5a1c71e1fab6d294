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

struct Lacking {
  std::vector<EntityId> entities;
  std::vector<std::string> texts;
};

Lacking FindLacking(const store::View& view, store::GraphId graph, bool is_new_model) {
  Lacking lacking;
  EntityId number = 0;
  store::ScanEntities(view, graph, [&](const store::Entity& entity) {
    std::string text = is_new_model || !entity.has_name_vector ? TextToEmbed(entity) : "";
    if (!text.empty()) {
      lacking.entities.push_back(number);
      lacking.texts.push_back(std::move(text));
    }
    ++number;
  });
  return lacking;
}

}  // namespace

std::string TextToEmbed(const store::Entity& entity) {
  if (!entity.described || store::IsLiteral(entity.id)) return "";
  return absl::StrJoin(NamesOf(entity), "; ");
}

void EmbedNames(const store::View& view, EmbeddingModel& model, const Options& options,
                const std::function<void(EmbeddedNames)>& save) {
  const store::Catalog catalog = store::Catalog::Read(view);
  const std::string& name = options.models.embed.model;
  const bool is_new_model = catalog.name_vector_model != name;
  std::size_t size = is_new_model ? 0 : catalog.name_vector_size;
  EmbeddedNames found{.spent = {name}};
  const auto flush = [&] { save(std::exchange(found, {found.graph, {}, {name}})); };

  if (catalog.name_vector_model.empty() &&
      std::ranges::any_of(catalog.graphs, &store::GraphInfo::name_vectors)) {
    found.spent.problem = "the store has name vectors from a file, which must not mix with others";
    return flush();
  }
  try {
    for (store::GraphId graph = 0; graph < catalog.graphs.size(); ++graph) {
      const store::GraphInfo& info = catalog.graphs[graph];
      if (!is_new_model && info.name_vectors == info.entities) continue;
      if (!found.names.empty()) flush();
      found.graph = graph;
      const auto [entities, texts] = FindLacking(view, graph, is_new_model);
      for (std::size_t at = 0; at < texts.size();) {
        if (options.on_progress)
          options.on_progress({info.name, "embedding names", 0, at, texts.size()});
        Embeddings batch = model.Embed(
            std::span(texts).subspan(at, std::min(EmbeddingModel::kBatchSize, texts.size() - at)));
        ++found.spent.calls;
        found.spent.tokens += batch.tokens;
        if (size == 0) size = batch.vectors[0].size();
        if (size != batch.vectors[0].size()) {
          throw ServerFailure(absl::StrCat("the model's vectors had ", size,
                                           " numbers, and now have ", batch.vectors[0].size(),
                                           "; give another model another name"));
        }
        for (std::vector<float>& vector : batch.vectors) {
          found.names.push_back({entities[at], texts[at], std::move(vector)});
          ++at;
        }
        if (found.names.size() >= kNamesInACommit) flush();
      }
    }
  } catch (const ServerFailure& failure) {
    found.spent.problem = failure.what();
  }
  flush();
}

}  // namespace hydrastore::llm
