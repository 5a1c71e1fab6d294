#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "hydrastore/interval.h"
#include "tools/formats/rdf/parser.h"

namespace hydrastore::formats {

// The dates that RDF-star gives to triples. Each is a statement of its own, anywhere in the files.
class Annotations {
 public:
  enum class Bound : std::uint8_t { kStart, kEnd, kBoth };

  // Nothing if the predicate is not one that dates a triple.
  static std::optional<Bound> BoundOf(std::string_view predicate);

  void Add(const Triple& triple, Bound bound, TimePoint point);

  // The triple's intervals, for its first mention, and none after that. Nothing if it has no dates.
  std::optional<std::vector<Interval>> Take(const Triple& triple);

 private:
  struct Mark {
    TimePoint point;
    Bound bound;
  };

  // By a hash of the triple, so that its text need not be kept.
  std::unordered_map<std::uint64_t, std::vector<Mark>> marks_;
};

}  // namespace hydrastore::formats
