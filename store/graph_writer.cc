#include "store/graph_writer.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "store/directory.h"
#include "store/failure.h"
#include "store/name_vectors.h"
#include "store/names.h"
#include "store/paged_set.h"
#include "store/queue.h"

namespace hydrastore::store {
namespace {

// Each further alias is kept, but neither indexed nor compared.
constexpr std::size_t kMaxFoldedNames = 64;

struct OwnedEdge {
  auto operator<=>(const OwnedEdge&) const = default;

  EntityId owner;
  Edge edge;
};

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

std::vector<std::string> FoldedNames(const Entity& entity) {
  std::vector<std::string> folded;
  const auto add = [&](std::string_view name) {
    if (name.empty() || folded.size() == kMaxFoldedNames) return;
    if (std::string text = FoldName(name); !text.empty()) folded.push_back(std::move(text));
  };
  // Exports often fill a missing label with the ID, which is then no more a name than before.
  for (const std::string& name : entity.names) add(name == entity.id ? NameInId(name) : name);
  if (entity.names.empty()) add(IsLiteral(entity.id) ? entity.id.substr(1) : NameInId(entity.id));
  std::ranges::sort(folded);
  folded.erase(std::unique(folded.begin(), folded.end()), folded.end());
  return folded;
}

}  // namespace

GraphWriter::GraphWriter(const View& view, Transaction& transaction, Catalog& catalog,
                         GraphId graph)
    : view_(view),
      transaction_(transaction),
      catalog_(catalog),
      graph_(graph),
      first_new_(catalog.graphs[graph].nodes) {}

WriteReport GraphWriter::Write(Draft draft) {
  NumberAll(draft);
  WriteNames(draft);
  WriteNameVectors(draft);
  WriteFacts(draft);
  WritePostings();
  EnqueueChanges();
  catalog_.graphs[graph_].facts += report_.facts_added;
  return report_;
}

void GraphWriter::NumberAll(const Draft& draft) {
  GraphInfo& info = catalog_.graphs[graph_];
  entities_ = Number(
      draft.ids, info.nodes, [&](const auto& id) { return FindEntity(view_, graph_, id); },
      [&](const auto& id, EntityId number) {
        WriteEntityNumber(transaction_, graph_, id, number);
        IsLiteral(id) ? ++info.literals : ++report_.entities_added;
      });
  relations_ = Number(
      draft.relations, info.relations,
      [&](const auto& name) { return FindRelation(view_, graph_, name); },
      [&](const auto& name, RelationId number) {
        WriteRelationNumber(transaction_, graph_, name, number);
      });
}

void GraphWriter::WriteNames(Draft& draft) {
  std::vector<std::uint32_t> order(entities_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::uint32_t id) { return entities_[id]; });
  std::ranges::stable_sort(draft.names, {}, [&](auto& name) { return entities_[name.entity]; });

  auto first = draft.names.begin();
  for (const std::uint32_t id : order) {
    const auto last =
        std::find_if(first, draft.names.end(), [&](auto& name) { return name.entity != id; });
    if (draft.describes || entities_[id] >= first_new_) {
      WriteRecord(entities_[id], draft.ids[id], {first, last}, draft.describes);
    }
    first = last;
  }
}

void GraphWriter::WriteRecord(EntityId number, const std::string& id, std::span<Draft::Name> names,
                              bool describes) {
  const bool is_new = number >= first_new_;
  Entity entity = is_new ? Entity{id} : ReadEntity(view_, graph_, number);
  absl::flat_hash_set<std::string> known(entity.names.begin(), entity.names.end());
  const std::size_t names_before = entity.names.size();
  for (Draft::Name& name : names) {
    if (known.insert(name.text).second) entity.names.push_back(std::move(name.text));
  }
  report_.names_added += entity.names.size() - names_before;
  if (entity.described && entity.names.size() == names_before) return;

  for (const std::string& name : entity.folded_names) AddNameTokens(name, tokens_);
  Index(number, -1);
  entity.described = describes;
  if (describes) entity.folded_names = FoldedNames(entity);
  for (const std::string& name : entity.folded_names) AddNameTokens(name, tokens_);
  Index(number, 1);
  WriteEntity(transaction_, graph_, number, entity);
  changes_.push_back({.entity = number, .side = 0, .facts = Change::kInFull});
}

void GraphWriter::WriteNameVectors(const Draft& draft) {
  const auto size = static_cast<std::uint32_t>(draft.name_vector_size());
  if (size == 0) return;
  if (const auto known = std::exchange(catalog_.name_vector_size, size);
      known != 0 && known != size) {
    throw Failure(ErrorCode::kInvalidArgument, "these name vectors have " + std::to_string(size) +
                                                   " numbers, and the store's have " +
                                                   std::to_string(known) +
                                                   "; all must come from one model");
  }
  for (const auto& [id, values] : draft.name_vectors) {
    const std::vector<float> before = ReadNameVector(view_, graph_, entities_[id]);
    if (values == before) continue;
    WriteNameVector(transaction_, graph_, entities_[id], values);
    if (before.empty()) ++catalog_.graphs[graph_].name_vectors;
    ++report_.name_vectors_set;
    if (entities_[id] < first_new_) changes_.push_back({entities_[id], 0, Change::kInFull});
  }
}

void GraphWriter::WriteFacts(Draft& draft) {
  Spool<OwnedEdge, Order::kSorted> edges;
  std::move(draft.facts).Drain([&](const Draft::Fact& fact) {
    const EntityId head = entities_[fact.head];
    const EntityId tail = entities_[fact.tail];
    const Role role = HeadRole(relations_[fact.relation]);
    edges.Push({head, {tail, role, fact.start, fact.end}});
    edges.Push({tail, {head, Opposite(role), fact.start, fact.end}});
  });

  SetWriter<Edge> set(view_, transaction_);
  EntityId owner = kNoEntity;
  std::uint16_t added = 0;
  const auto close = [&] {
    if (owner == kNoEntity) return;
    set.Close();
    Index(owner, 1);
    if (added > 0 && owner < first_new_) changes_.push_back({owner, 0, added});
    added = 0;
  };
  std::move(edges).Drain([&](const OwnedEdge& next) {
    if (next.owner != owner) {
      close();
      owner = next.owner;
      set.Open(EdgesKey(graph_, owner), owner >= first_new_);
    }
    const bool is_new = set.Insert(next.edge);
    if (is_new) {
      AddTimeTokens(next.edge.start, next.edge.end, tokens_);
      if (added < Change::kInFull) ++added;
    }
    if (!IsHeadRole(next.edge.role)) return;
    ++(is_new ? report_.facts_added : report_.facts_repeated);
    if (is_new && Reversed(next.edge.start, next.edge.end)) ++report_.reversed_intervals;
  });
  close();
}

void GraphWriter::Index(EntityId entity, std::int32_t sign) {
  CountTokens(tokens_, [&](Token token, std::int32_t count) {
    token_changes_.Push({token, {entity, sign * count}});
  });
  tokens_.clear();
}

void GraphWriter::WritePostings() {
  SetWriter<Posting> set(view_, transaction_);
  std::optional<Token> open;
  std::move(token_changes_).Drain([&](const TokenChange& change) {
    if (change.token != open) {
      if (open) set.Close();
      open = change.token;
      set.Open(PostingsKey(graph_, change.token), first_new_ == 0);
    }
    set.Replace(change.posting, [&](const Posting* present) -> std::optional<Posting> {
      const std::int32_t count = change.posting.count + (present ? present->count : 0);
      if (count == 0) return std::nullopt;
      return Posting{change.posting.entity, count};
    });
  });
  if (open) set.Close();
}

void GraphWriter::EnqueueChanges() {
  for (Change& change : changes_) change.side = graph_ == kReference ? kTarget : kSource;
  for (GraphId source = kReference + 1; source < catalog_.graphs.size(); ++source) {
    if (graph_ == source || graph_ == kReference) {
      Enqueue(transaction_, catalog_, {source}, kChanges, changes_);
    }
  }
}

}  // namespace hydrastore::store
