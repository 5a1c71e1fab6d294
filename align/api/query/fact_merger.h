#pragma once

#include <compare>
#include <optional>
#include <span>
#include <vector>

#include "hydrastore/facts.h"
#include "store/items.h"

// Merges what the graphs say of one head under one relation.
namespace hydrastore::api {

struct Node {
  auto operator<=>(const Node&) const = default;

  store::GraphId graph;
  store::EntityId entity;
};

// One graph's fact.
struct Saying {
  Node owner;
  store::Edge edge;
  Node tail;  // The far end as all graphs know it.
};

struct Merged {
  std::vector<Saying> sayings;
  store::Date start;
  store::Date end;
  Conflict conflict = Conflict::kNone;
};

// Whether the dates of two facts show them to be one event or two. Nothing if they do not tell.
std::optional<bool> AreOneEvent(const store::Edge& a, const store::Edge& b);

bool HasOneFromEachGraph(std::span<const Saying> sayings);

// `sayings` are sorted by tail and then by owner. `comparable` says whether tails that differ are
// known to be different things.
std::vector<Merged> Merge(std::span<const Saying> sayings, bool comparable);

}  // namespace hydrastore::api
