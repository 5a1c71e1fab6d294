#include "align/api/query/answer_reader.h"

#include <algorithm>
#include <string>

#include "store/derived.h"
#include "store/directory.h"
#include "store/failure.h"
#include "store/feed.h"
#include "store/opinions.h"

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
  bool described = false;
};

Listing List(store::Entity entity, EntityId number) {
  std::string name = entity.DisplayName();
  return {std::move(entity.id), std::move(name), number, entity.described};
}

std::vector<Listing> ListAll(const store::View& view, GraphId graph) {
  std::vector<Listing> all;
  store::ScanEntities(view, graph, [&](store::Entity entity) {
    all.push_back(List(std::move(entity), static_cast<EntityId>(all.size())));
  });
  return all;
}

// Adds the accepted answers or, if `top` is above 0, the best so many. A weak candidate is not
// weighed again when its entity is retracted, so it is left out here.
void AddMatches(std::span<const Answer> answers, std::size_t top, const std::string& graph,
                absl::FunctionRef<Listing(EntityId)> list, std::vector<Match>& matches) {
  const std::size_t before = matches.size();
  for (const Answer& answer : answers) {
    if (top == 0 ? answer.accepted == 0 : matches.size() - before == top) continue;
    Listing other = list(answer.other);
    if (!other.described && answer.accepted == 0) continue;
    matches.push_back({graph, std::move(other.id), std::move(other.name), answer.confidence,
                       answer.accepted != 0, answer.judged != 0});
  }
}

Listing RequireListing(const store::View& view, const store::Catalog& catalog, GraphId graph,
                       std::string_view id) {
  if (const auto number =
          store::IsLiteral(id) ? std::nullopt : store::FindEntity(view, graph, id)) {
    Listing listing = List(store::ReadEntity(view, graph, *number), *number);
    if (Exists(view, catalog, graph, *number, listing.described)) return listing;
  }
  throw store::Failure(ErrorCode::kNoSuchEntity, "the graph \"" + catalog.graphs[graph].name +
                                                     "\" has no entity \"" + std::string(id) + '"');
}

}  // namespace

bool Exists(const store::View& view, const store::Catalog& catalog, GraphId graph, EntityId number,
            bool described) {
  return described || std::ranges::any_of(catalog.PairsOf(graph), [&](store::GraphPair pair) {
           const auto answers =
               view.GetItems<Answer>(store::AnswersKey(pair, store::SideOf(graph)).With(number));
           return std::ranges::any_of(answers, &Answer::accepted);
         });
}

EntityId RequireEntity(const store::View& view, const store::Catalog& catalog, GraphId graph,
                       std::string_view id) {
  return RequireListing(view, catalog, graph, id).number;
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

std::vector<Answer> AnswerReader::Answers(GraphId from, EntityId entity, GraphId to) const {
  return from == kReference || to == kReference ? Stored(from, entity, to)
                                                : ThroughReference(from, entity, to);
}

Alignment AnswerReader::Get(std::string_view graph, std::string_view id, std::size_t top) const {
  const GraphId from = catalog_.Require(graph);
  Listing entity = RequireListing(view_, catalog_, from, id);
  Alignment alignment{std::string(graph), std::move(entity.id), std::move(entity.name), {}};
  for (GraphId to = 0; to < catalog_.graphs.size(); ++to) {
    if (to == from || catalog_.graphs[to].removed) continue;
    AddMatches(
        Answers(from, entity.number, to), top, catalog_.graphs[to].name,
        [&](EntityId other) { return List(store::ReadEntity(view_, to, other), other); },
        alignment.matches);
  }
  return alignment;
}

std::uint64_t AnswerReader::Export(std::string_view source_graph, std::string_view target_graph,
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
    if (store::IsLiteral(source.id) ||
        !Exists(view_, catalog_, from, source.number, source.described))
      continue;
    alignment.id = std::move(source.id);
    alignment.name = std::move(source.name);
    alignment.matches.clear();
    AddMatches(
        Answers(from, source.number, to), top, catalog_.graphs[to].name,
        [&](EntityId other) { return targets.at(other); }, alignment.matches);
    visit(alignment);
  }
  return catalog_.last_event;
}

std::uint64_t AnswerReader::Changes(std::uint64_t since,
                                    const std::function<void(const LinkChange&)>& visit) const {
  store::ScanEvents(view_, catalog_, since, [&](std::uint64_t seq, const store::Event& event) {
    visit({seq, event.linked != 0, catalog_.graphs.at(event.graph).name,
           store::ReadEntity(view_, event.graph, event.source).id, catalog_.graphs[kReference].name,
           store::ReadEntity(view_, kReference, event.target).id, event.confidence});
  });
  return catalog_.last_event;
}

Status AnswerReader::GetStatus() const {
  Status status;
  status.stages = catalog_.stages;
  status.last_change = catalog_.last_event;
  status.llm = store::ReadUsage(view_, store::ModelKind::kLlm);
  status.embed = store::ReadUsage(view_, store::ModelKind::kEmbed);
  for (const store::GraphInfo& graph : catalog_.graphs) {
    status.queued += graph.queued();
    if (graph.removed) continue;
    status.searches_waiting += graph.queues[store::kSearches].size;
    status.graphs.push_back({graph.name, graph.entities, graph.facts, graph.settings,
                             graph.sampled_right, graph.sampled_wrong});
  }
  return status;
}

}  // namespace hydrastore::api
