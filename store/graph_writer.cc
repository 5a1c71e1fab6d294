#include "store/graph_writer.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "store/failure.h"
#include "store/judgements.h"
#include "store/paged_set.h"
#include "store/queue.h"

namespace hydrastore::store {
namespace {

using Step = EntityWriter::Step;

// Gives each text its number in the store. New ones are numbered from `next` in the order of their
// hashes, so that neither the order of rows nor the look of an ID can break a tie later.
template <typename Find, typename Add>
std::vector<std::uint32_t> Number(const Dictionary& texts, std::uint32_t& next, Find find,
                                  Add add) {
  std::vector<std::uint32_t> numbers(texts.size());
  std::vector<std::pair<std::uint64_t, std::uint32_t>> unknown;
  for (std::uint32_t text = 0; text < texts.size(); ++text) {
    if (const auto known = next == 0 ? std::nullopt : find(texts[text])) {
      numbers[text] = *known;
    } else {
      unknown.emplace_back(StableHash(texts[text]), text);
    }
  }
  std::ranges::sort(unknown);
  for (const auto& [hash, text] : unknown) add(texts[text], numbers[text] = next++);
  return numbers;
}

template <typename Find>
std::vector<std::optional<std::uint32_t>> LookUp(const Dictionary& texts, Find find) {
  std::vector<std::optional<std::uint32_t>> numbers(texts.size());
  for (std::uint32_t text = 0; text < texts.size(); ++text) numbers[text] = find(texts[text]);
  return numbers;
}

}  // namespace

GraphWriter::GraphWriter(const View& view, Transaction& transaction, Catalog& catalog,
                         GraphId graph)
    : view_(view),
      transaction_(transaction),
      catalog_(catalog),
      graph_(graph),
      first_new_(info().nodes),
      records_(view, transaction, info(), graph, postings_, report_) {}

WriteReport GraphWriter::Write(Edit edit) {
  const GraphInfo before = info();
  CheckVectors(edit);
  NoteAdded(edit.added);
  NoteRetracted(edit.retracted);
  NoteRemoved(edit);
  WriteFacts();
  for (const EntityId entity : records_.Write(!catalog_.name_vector_model.empty()))
    changes_.push_back({.entity = entity});
  std::move(postings_).Write(view_, transaction_, graph_, first_new_ == 0);
  EnqueueChanges();
  report_.judgements_removed = ForgetJudgements(view_, transaction_, catalog_, graph_, removed_);
  info().facts += report_.facts_added - report_.facts_removed;
  const Parts& replaces = edit.replaces;
  report_.needs_force =
      (replaces.facts && 2 * report_.facts_removed > before.facts) ||
      (replaces.names && 2 * report_.names_removed > records_.names_before()) ||
      (replaces.name_vectors && 2 * report_.name_vectors_removed > before.name_vectors);
  return report_;
}

void GraphWriter::CheckVectors(const Edit& edit) {
  const std::size_t size = edit.added.name_vector_size();
  if (size == 0) return;
  const auto known = std::exchange(catalog_.name_vector_size, static_cast<std::uint32_t>(size));
  const std::string model = std::exchange(catalog_.name_vector_model, edit.name_vector_model);
  const auto keeps_some = [&](const GraphInfo& graph) {
    return graph.name_vectors > 0 && (!edit.replaces.name_vectors || &graph != &info());
  };
  if (std::ranges::none_of(catalog_.graphs, keeps_some)) return;
  if (model != edit.name_vector_model) {
    throw Failure(ErrorCode::kInvalidArgument, "the store's name vectors come from " +
                                                   (model.empty() ? "a file" : model) +
                                                   ", and must not mix with others");
  }
  if (known == size) return;
  throw Failure(ErrorCode::kInvalidArgument, "these name vectors have " + std::to_string(size) +
                                                 " numbers, and the store's have " +
                                                 std::to_string(known) +
                                                 "; all must come from one model");
}

void GraphWriter::NoteFact(EntityId head, Edge edge, Intent intent) {
  edges_.Push({head, intent, edge});
  edges_.Push({edge.neighbour, intent, {head, Opposite(edge.role), edge.start, edge.end}});
}

void GraphWriter::NoteAdded(Draft& draft) {
  entities_ = Number(
      draft.ids, info().nodes, [&](const auto& id) { return FindEntity(view_, graph_, id); },
      [&](const std::string& id, EntityId number) {
        WriteEntityNumber(transaction_, graph_, id, number);
        records_.Add({number, Step::kCreate, &id});
        if (IsLiteral(id)) ++info().literals;
      });
  const std::vector<RelationId> relations = Number(
      draft.relations, info().relations,
      [&](const auto& name) { return FindRelation(view_, graph_, name); },
      [&](const auto& name, RelationId number) {
        WriteRelationNumber(transaction_, graph_, name, number);
      });
  std::move(draft.facts).Drain([&](const Draft::Fact& fact) {
    NoteFact(entities_[fact.head],
             {entities_[fact.tail], HeadRole(relations[fact.relation]), fact.start, fact.end},
             Intent::kAdd);
  });
  for (const auto& [id, name] : draft.names) records_.Add({entities_[id], Step::kAddName, &name});
  for (const auto& [id, vector] : draft.name_vectors) {
    records_.Add({entities_[id], Step::kSetVector, nullptr, &vector});
  }
}

void GraphWriter::NoteRetracted(Draft& draft) {
  const auto entities = LookUp(draft.ids, [&](auto& id) { return FindEntity(view_, graph_, id); });
  const auto relations =
      LookUp(draft.relations, [&](auto& name) { return FindRelation(view_, graph_, name); });
  std::move(draft.facts).Drain([&](const Draft::Fact& fact) {
    if (entities[fact.head] && entities[fact.tail] && relations[fact.relation]) {
      NoteFact(*entities[fact.head],
               {*entities[fact.tail], HeadRole(*relations[fact.relation]), fact.start, fact.end},
               Intent::kRetract);
    } else {
      ++report_.not_found;
    }
  });
  for (const auto& [id, name] : draft.names) {
    entities[id] ? records_.Add({*entities[id], Step::kRetractName, &name})
                 : void(++report_.not_found);
  }
}

// What is replaced is all dropped. Whatever is added again outranks that, and stays untouched.
void GraphWriter::NoteRemoved(const Edit& edit) {
  const auto drop = [&](EntityId entity, Parts kinds, bool with_far_ends) {
    if (kinds.names) records_.Add({entity, Step::kClearNames});
    if (kinds.name_vectors) records_.Add({entity, Step::kClearVector});
    if (!kinds.facts) return;
    for (const Edge& edge : ReadSet<Edge>(view_, EdgesKey(graph_, entity))) {
      with_far_ends ? NoteFact(entity, edge, Intent::kDrop)
                    : edges_.Push({entity, Intent::kDrop, edge});
    }
  };
  constexpr Parts kAll{true, true, true};
  if (edit.removes_all || edit.replaces != Parts()) {
    for (EntityId entity = 0; entity < first_new_; ++entity) {
      drop(entity, edit.removes_all ? kAll : edit.replaces, /*with_far_ends=*/false);
      if (edit.removes_all) removed_.push_back(entity);
    }
  }
  for (const std::string& id : edit.removed) {
    const auto entity = FindEntity(view_, graph_, id);
    if (entity && (ReadEntity(view_, graph_, *entity).described ||
                   IsJudged(view_, catalog_, graph_, *entity))) {
      drop(*entity, kAll, /*with_far_ends=*/true);
      removed_.push_back(*entity);
    } else {
      ++report_.not_found;
    }
  }
}

void GraphWriter::WriteFacts() {
  SetWriter<Edge> set(view_, transaction_);
  std::optional<EdgeChange> last;
  std::vector<Token> gained;
  std::vector<Token> lost;
  Change change{.entity = kNoEntity};
  const auto close = [&] {
    if (change.entity == kNoEntity) return;
    set.Close();
    if (change.facts == 0) return;
    postings_.Count(change.entity, 1, gained);
    postings_.Count(change.entity, -1, lost);
    if (set.size_before() == 0 || set.size() == 0) {
      records_.Add({change.entity, set.size() == 0 ? Step::kLostAllFacts : Step::kGainedFacts});
    }
    if (change.entity < first_new_) changes_.push_back(change);
  };
  std::move(edges_).Drain([&](const EdgeChange& next) {
    const auto& [owner, intent, edge] = next;
    const bool adds = intent == Intent::kAdd;
    if (!adds && last && last->owner == owner && last->edge == edge) return;
    last = next;
    if (owner != change.entity) {
      close();
      change = {.entity = owner, .facts = 0};
      set.Open(EdgesKey(graph_, owner), owner >= first_new_);
    }
    const bool changes = adds ? set.Insert(edge) : set.Erase(edge);
    if (changes) {
      AddTimeTokens(edge.start, edge.end, adds ? gained : lost);
      if (change.facts < Change::kInFull) ++change.facts;
      if (!adds) change.retracts = 1;
    }
    if (!IsHeadRole(edge.role)) return;
    ++(adds ? (changes ? report_.facts_added : report_.facts_repeated)
            : (changes ? report_.facts_removed : report_.not_found));
    if (adds && changes && Reversed(edge.start, edge.end)) ++report_.reversed_intervals;
  });
  close();
}

void GraphWriter::EnqueueChanges() {
  for (Change& change : changes_) change.side = SideOf(graph_);
  for (const GraphPair pair : catalog_.PairsOf(graph_)) {
    Enqueue(transaction_, catalog_, pair, kChanges, changes_);
  }
}

}  // namespace hydrastore::store
