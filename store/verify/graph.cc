// A graph's directory, facts and indexes.

#include <algorithm>
#include <map>

#include "store/directory.h"
#include "store/name_vectors.h"
#include "store/verify/audit.h"

namespace hydrastore::store {
namespace {

constexpr std::array<std::pair<Family, const char*>, 4> kIndexes = {{
    {Family::kYears, "the index of years does not match the facts"},
    {Family::kMonths, "the index of months does not match the facts"},
    {Family::kDays, "the index of days does not match the facts"},
    {Family::kPostings, "the index of intervals and names does not match the facts and names"},
}};

}  // namespace

void AuditGraph(const Audit& audit, GraphId graph) {
  const GraphInfo& info = audit.catalog.graphs[graph];
  std::array<Balance, kFamilyCount> postings;
  std::vector<Token> tokens;
  const auto expect_postings = [&](EntityId entity) {
    for (const Token token : tokens) {
      postings[static_cast<std::size_t>(FamilyOf(token))].Add(1, token.bits(), entity);
    }
    tokens.clear();
  };

  Balance both_ends;
  std::uint64_t facts = 0;
  std::vector<bool> has_facts(info.nodes);
  audit.ScanSets<Edge, EntityId>(EdgesKey(graph), [&](EntityId owner, const Edge& edge) {
    const auto& [neighbour, role, start, end] = edge;
    audit.Require(std::max(owner, neighbour) < info.nodes && RelationOf(role) < info.relations,
                  "a fact names an entity or a relation that does not exist");
    if (owner < info.nodes) has_facts[owner] = true;
    if (IsHeadRole(role)) {
      ++facts;
      both_ends.Add(1, owner, role, neighbour, start.bits(), end.bits());
    } else {
      both_ends.Add(-1, neighbour, Opposite(role), owner, start.bits(), end.bits());
    }
    AddTimeTokens(start, end, tokens);
    expect_postings(owner);
  });
  audit.Require(both_ends.even(), "a fact is stored at only one of its ends");

  GraphInfo counted;
  ScanEntities(audit.view, graph, [&](const Entity& entity) {
    const EntityId number = counted.nodes++;
    audit.Require(FindEntity(audit.view, graph, entity.id) == number,
                  "an ID does not lead to its entity");
    const bool has_any = (number < info.nodes && has_facts[number]) || !entity.names.empty() ||
                         entity.has_name_vector;
    audit.Require(entity.described == has_any, "an entity's record does not match its facts");
    audit.Require(ReadNameVector(audit.view, graph, number).size() ==
                      (entity.has_name_vector ? audit.catalog.name_vector_size : 0),
                  "a name vector does not match its entity");
    counted.entities += entity.described && !IsLiteral(entity.id) ? 1 : 0;
    counted.name_vectors += entity.has_name_vector ? 1 : 0;
    for (const std::string& name : entity.folded_names) AddNameTokens(name, tokens);
    expect_postings(number);
  });
  const std::vector<std::string> relations = ReadRelationNames(audit.view, graph);
  audit.Require(relations.size() == info.relations && std::ranges::count(relations, "") == 0,
                "a relation has no name");
  audit.Require(facts == info.facts && counted.nodes == info.nodes &&
                    counted.entities == info.entities && counted.name_vectors == info.name_vectors,
                "its counts are wrong");

  for (const auto& [family, problem] : kIndexes) {
    Balance& balance = postings[static_cast<std::size_t>(family)];
    audit.ScanSets<Posting, std::uint64_t>(
        Key(family, graph), [&](std::uint64_t token, Posting posting) {
          balance.Add(-std::int64_t{posting.count}, token, posting.entity);
        });
    audit.Require(balance.even(), problem);
  }
}

}  // namespace hydrastore::store
