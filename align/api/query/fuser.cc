#include "align/api/query/fuser.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "align/api/query/answer_reader.h"
#include "align/api/query/counterparts.h"
#include "align/api/query/fact_merger.h"
#include "align/api/query/fact_reader.h"
#include "align/api/time_points.h"

namespace hydrastore::api {
namespace {

using store::EntityId;
using store::GraphId;
using store::kReference;
using store::RelationId;
using store::Role;

// Sees all graphs as one, in which linked entities are the reference's.
class Fuser {
 public:
  Fuser(const store::View& view, const store::Catalog& catalog) : view_(view) {
    std::map<std::string, Role> by_name;
    for (GraphId graph = 0; graph < catalog.graphs.size(); ++graph) {
      readers_.emplace_back(view, catalog, graph);
      ShareRoles(catalog, graph, by_name);
    }
  }

  const FactEnd& End(Node node) { return readers_[node.graph].End(node.entity); }

  // The node that stands for this one: its counterpart, or the first literal seen with its value.
  Node Shared(Node node) {
    const auto [place, is_new] = shared_.try_emplace({node.graph, node.entity}, node);
    if (!is_new) return place->second;
    if (End(node).is_literal)
      return place->second = literals_.try_emplace(End(node).id, node).first->second;
    if (node.graph == kReference) return node;
    const std::vector<EntityId> links = Links(view_, {node.graph}, store::kSource, node.entity);
    return place->second = links.empty() ? node : Node{kReference, links.front()};
  }

  // The nodes that a shared one stands for.
  std::vector<Node> Members(Node shared) {
    std::vector<Node> members = {shared};
    for (GraphId graph = 1; shared.graph == kReference && graph < readers_.size(); ++graph) {
      for (const EntityId source : Links(view_, {graph}, store::kTarget, shared.entity)) {
        if (Shared({graph, source}) == shared) members.push_back({graph, source});
      }
    }
    return members;
  }

  // Those under which the facts in the period are fused.
  std::set<Node> Heads(const std::optional<store::Period>& during) {
    std::set<Node> heads;
    for (GraphId graph = 0; graph < readers_.size(); ++graph) {
      for (const EntityId entity : readers_[graph].Entities(during))
        heads.insert(Shared({graph, entity}));
    }
    return heads;
  }

  // Those under which the facts of one node are fused.
  std::set<Node> HeadsAround(Node shared) {
    std::set<Node> heads = {shared};
    for (const auto& [role, sayings] : SayingsOf(shared, /*as_head=*/false)) {
      for (const Saying& saying : sayings) heads.insert(saying.tail);
    }
    return heads;
  }

  std::vector<Merged> Fuse(Node head) {
    std::vector<Merged> facts;
    for (auto& [role, sayings] : SayingsOf(head, /*as_head=*/true)) {
      ShareFinestDate(sayings);
      std::ranges::stable_sort(sayings, {},
                               [](auto& one) { return std::pair(one.tail, one.owner); });
      // An entity without a link may yet be the same as the other tail.
      const bool comparable = std::ranges::all_of(sayings, [&](const Saying& one) {
        return one.tail.graph == kReference || End(one.tail).is_literal;
      });
      std::ranges::move(Merge(sayings, comparable), std::back_inserter(facts));
    }
    return facts;
  }

  // It has the relation of its first origin: one that no other graph confirms is never renamed.
  FusedFact Show(Node head, const Merged& merged) {
    FusedFact fused{.fact = {}, .origins = {}, .conflict = merged.conflict};
    for (const auto& [owner, edge, tail] : merged.sayings) {
      fused.origins.push_back(readers_[owner.graph].Show(owner.entity, edge));
    }
    const Saying& first = merged.sayings.front();
    StoredFact& fact = fused.fact = {Described(head),
                                     fused.origins.front().relation,
                                     Described(first.tail),
                                     {ToTimePoint(merged.start), ToTimePoint(merged.end)}};
    if (!store::IsHeadRole(first.edge.role)) std::swap(fact.head, fact.tail);
    return fused;
  }

 private:
  // A relation is the reference's of its name, or the one that it goes with, or else its own.
  void ShareRoles(const store::Catalog& catalog, GraphId graph,
                  std::map<std::string, Role>& by_name) {
    const std::vector<std::string>& names = readers_[graph].relations();
    std::vector<Role>& roles = roles_.emplace_back();
    std::set<RelationId> taken;
    for (const std::string& name : names) {
      const auto next = static_cast<RelationId>(by_name.size());
      roles.push_back(by_name.try_emplace(name, store::HeadRole(next)).first->second);
      taken.insert(store::RelationOf(roles.back()));
    }
    if (graph == kReference) return;
    for (const auto& [ours, theirs, links] : Counterparts(view_, catalog, graph)) {
      Role& role = roles.at(store::RelationOf(ours));
      const bool is_own = store::RelationOf(role) >= roles_[kReference].size();
      if (is_own && taken.insert(store::RelationOf(theirs)).second) role = theirs;
    }
  }

  // The literals 1952 and 1952-03-11 are one value, if each is all that its graph says.
  void ShareFinestDate(std::span<Saying> sayings) {
    const auto iso = [&](const Saying& one) {
      if (!End(one.tail).is_literal) return std::string();
      const Result<TimePoint> point = TimePoint::Parse(End(one.tail).id);
      return point.ok() ? point.value().Iso() : "";
    };
    if (sayings.size() < 2 || !HasOneFromEachGraph(sayings)) return;
    const Saying finest = std::ranges::max(sayings, {}, [&](auto& one) { return iso(one).size(); });
    const auto fits = [&](const Saying& one) {
      const std::string coarser = iso(one);
      return one.tail == finest.tail ||
             (!coarser.empty() && iso(finest).starts_with(coarser + '-') &&
              one.edge.start == finest.edge.start && one.edge.end == finest.edge.end);
    };
    if (!std::ranges::all_of(sayings, fits)) return;
    for (Saying& saying : sayings) saying.tail = finest.tail;
  }

  std::map<Role, std::vector<Saying>> SayingsOf(Node shared, bool as_head) {
    std::map<Role, std::vector<Saying>> by_role;
    if (End(shared).is_literal) return by_role;
    for (const Node member : Members(shared)) {
      for (const store::Edge& edge : readers_[member.graph].Edges(member.entity)) {
        const Node far = {member.graph, edge.neighbour};
        const Role forward = roles_[member.graph][store::RelationOf(edge.role)];
        Role role = store::IsHeadRole(edge.role) ? forward : store::Opposite(forward);
        // A literal heads no fact, whichever way its relation corresponds.
        if (!store::IsHeadRole(role) && End(far).is_literal) role = store::Opposite(role);
        if (store::IsHeadRole(role) == as_head)
          by_role[role].push_back({member, edge, Shared(far)});
      }
    }
    return by_role;
  }

  // With the first name that any graph has for it.
  FactEnd Described(Node shared) {
    FactEnd end = End(shared);
    if (!end.name.empty() || end.is_literal) return end;
    const auto [place, is_new] = borrowed_names_.try_emplace({shared.graph, shared.entity});
    for (const Node member : is_new ? Members(shared) : std::vector<Node>()) {
      if (place->second.empty()) place->second = End(member).name;
    }
    end.name = place->second;
    return end;
  }

  const store::View& view_;
  std::vector<FactReader> readers_;
  std::vector<std::vector<Role>> roles_;  // By graph and relation: the shared role of its head.
  absl::flat_hash_map<std::pair<GraphId, EntityId>, Node> shared_;
  absl::flat_hash_map<std::pair<GraphId, EntityId>, std::string> borrowed_names_;
  absl::flat_hash_map<std::string, Node> literals_;
};

}  // namespace

void VisitFusedFacts(const store::View& view, std::string_view graph, const FactQuery& query,
                     const std::function<void(const FusedFact&)>& visit) {
  const store::Catalog catalog = store::Catalog::Read(view);
  const GraphId asked = catalog.Require(graph);
  Fuser fuser(view, catalog);
  const std::optional<store::Period> during = PeriodOf(query);
  std::optional<Node> only;
  if (!query.id.empty())
    only = fuser.Shared({asked, RequireEntity(view, catalog, asked, query.id)});
  std::set<Node> of_graph;
  if (!only && asked != kReference) {
    for (EntityId entity = 0; entity < catalog.graphs[asked].nodes; ++entity) {
      if (!fuser.End({asked, entity}).is_literal) of_graph.insert(fuser.Shared({asked, entity}));
    }
  }
  const auto is_asked = [&](Node node) {
    return only ? node == *only : asked == kReference || of_graph.contains(node);
  };

  const std::set<Node> found = only ? fuser.HeadsAround(*only) : fuser.Heads(during);
  std::vector<Node> heads(found.begin(), found.end());
  std::ranges::sort(heads, {}, [&](Node node) {
    return std::pair<GraphId, std::string_view>(node.graph, fuser.End(node).id);
  });
  for (const Node head : heads) {
    std::vector<FusedFact> facts;
    for (const Merged& merged : fuser.Fuse(head)) {
      if (during && !during->Holds(merged.start, merged.end)) continue;
      if (is_asked(head) || is_asked(merged.sayings.front().tail))
        facts.push_back(fuser.Show(head, merged));
    }
    std::ranges::stable_sort(facts, ComesBefore, &FusedFact::fact);
    std::ranges::for_each(facts, std::cref(visit));
  }
}

}  // namespace hydrastore::api
