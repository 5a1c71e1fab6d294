#include "align/api/answer_reader.h"

#include <algorithm>
#include <string>

#include "store/derived.h"
#include "store/directory.h"
#include "store/failure.h"

namespace hydrastore::api {
namespace {

using store::Answer;
using store::EntityId;
using store::GraphId;
using store::kReference;

struct Listing {
  std::string id;
  std::string name;
  EntityId number = 0;
};

Listing List(store::Entity entity, EntityId number) {
  std::string name = entity.DisplayName();
  return {std::move(entity.id), std::move(name), number};
}

std::vector<Listing> ListAll(const store::View& view, GraphId graph) {
  std::vector<Listing> all;
  store::ScanEntities(view, graph, [&](store::Entity entity) {
    all.push_back(List(std::move(entity), static_cast<EntityId>(all.size())));
  });
  return all;
}

Match ToMatch(const std::string& graph, Listing other, const Answer& answer) {
  return {graph,
          std::move(other.id),
          std::move(other.name),
          answer.confidence,
          answer.accepted != 0,
          answer.judged != 0};
}

}  // namespace

EntityId RequireEntity(const store::View& view, const store::Catalog& catalog, GraphId graph,
                       std::string_view id) {
  const auto entity = store::IsLiteral(id) ? std::nullopt : store::FindEntity(view, graph, id);
  if (entity) return *entity;
  throw store::Failure(ErrorCode::kNoSuchEntity, "the graph \"" + catalog.graphs[graph].name +
                                                     "\" has no entity \"" + std::string(id) + '"');
}

std::vector<Answer> AnswerReader::Stored(GraphId from, EntityId entity, GraphId to) const {
  const auto key = from == kReference ? store::AnswersKey({to}, store::kTarget)
                                      : store::AnswersKey({from}, store::kSource);
  return view_.GetItems<Answer>(key.With(entity));
}

// Two entities are the same as far as both are the same entity of the reference.
std::vector<Answer> AnswerReader::ThroughReference(GraphId from, EntityId entity,
                                                   GraphId to) const {
  std::vector<Answer> answers;
  for (const Answer& there : Stored(from, entity, kReference)) {
    for (const Answer& back : Stored(kReference, there.other, to)) {
      auto found = std::ranges::find(answers, back.other, &Answer::other);
      Answer& sum = found != answers.end() ? *found : answers.emplace_back(back.other);
      sum.confidence = std::min(1.F, sum.confidence + there.confidence * back.confidence);
      sum.accepted |= there.accepted & back.accepted;
      sum.judged |= there.judged & back.judged;
    }
  }
  store::SortAnswers(answers);
  return answers;
}

std::vector<Answer> AnswerReader::Answers(GraphId from, EntityId entity, GraphId to,
                                          std::size_t top) const {
  auto answers = from == kReference || to == kReference ? Stored(from, entity, to)
                                                        : ThroughReference(from, entity, to);
  if (top == 0) {
    std::erase_if(answers, [](const Answer& answer) { return answer.accepted == 0; });
  } else if (answers.size() > top) {
    answers.resize(top);
  }
  return answers;
}

Alignment AnswerReader::Get(std::string_view graph, std::string_view id, std::size_t top) const {
  const GraphId from = catalog_.Require(graph);
  const EntityId entity = RequireEntity(view_, catalog_, from, id);
  Alignment alignment{std::string(graph),
                      std::string(id),
                      store::ReadEntity(view_, from, entity).DisplayName(),
                      {}};
  for (GraphId to = 0; to < catalog_.graphs.size(); ++to) {
    if (to == from) continue;
    for (const Answer& answer : Answers(from, entity, to, top)) {
      Listing other = List(store::ReadEntity(view_, to, answer.other), answer.other);
      alignment.matches.push_back(ToMatch(catalog_.graphs[to].name, std::move(other), answer));
    }
  }
  return alignment;
}

void AnswerReader::Export(std::string_view source_graph, std::string_view target_graph,
                          std::size_t top,
                          const std::function<void(const Alignment&)>& visit) const {
  const GraphId from = catalog_.Require(source_graph);
  const GraphId to = catalog_.Require(target_graph);
  if (from == to) throw store::Failure(ErrorCode::kInvalidArgument, "name two different graphs");
  std::vector<Listing> sources = ListAll(view_, from);
  std::ranges::sort(sources, {}, &Listing::id);
  const std::vector<Listing> targets = ListAll(view_, to);

  Alignment alignment{std::string(source_graph), {}, {}, {}};
  for (Listing& source : sources) {
    if (store::IsLiteral(source.id)) continue;
    alignment.id = std::move(source.id);
    alignment.name = std::move(source.name);
    alignment.matches.clear();
    for (const Answer& answer : Answers(from, source.number, to, top)) {
      alignment.matches.push_back(
          ToMatch(catalog_.graphs[to].name, targets.at(answer.other), answer));
    }
    visit(alignment);
  }
}

Status AnswerReader::GetStatus() const {
  Status status;
  status.stages = catalog_.stages;
  for (const store::GraphInfo& graph : catalog_.graphs) {
    status.queued += graph.queues[store::kChanges].size;
    status.searches_waiting += graph.queues[store::kSearches].size;
    status.graphs.push_back({graph.name, graph.nodes - graph.literals, graph.facts});
  }
  return status;
}

}  // namespace hydrastore::api
