#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hydrastore/interval.h"

namespace hydrastore {

struct FactQuery {
  std::string_view id{};  // Only the facts that have this entity at either end. Empty for all.
  // Only those that overlap this. An unknown end, here or in a fact, is open; a fact without any
  // date is left out.
  std::optional<Interval> during{};
};

// An entity, or a literal.
struct FactEnd {
  std::string graph;
  std::string id;    // A literal's value.
  std::string name;  // The first that was given, if any.
  bool is_literal = false;
};

// A fact as it was given.
struct StoredFact {
  FactEnd head;
  std::string relation;
  FactEnd tail;
  Interval when;
};

enum class Conflict : std::uint8_t {
  kNone,
  kDates,  // Another graph has the same fact with dates that cannot be the same.
  kTail,   // Each graph has one tail for this head and relation, at one time, and they differ.
};

// What one graph says, or several say alike.
struct FusedFact {
  // Its ends are the reference's wherever they are linked to it, and its dates are the finest.
  StoredFact fact;
  std::vector<StoredFact> origins;  // In the order of their graphs.
  Conflict conflict = Conflict::kNone;
};

}  // namespace hydrastore
