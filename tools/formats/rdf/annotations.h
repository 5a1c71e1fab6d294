#pragma once

#include <absl/container/flat_hash_map.h>

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string_view>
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
  // They last until the next call.
  std::optional<std::span<const Interval>> Take(const Triple& triple);

 private:
  static constexpr std::size_t kNone = SIZE_MAX;

  struct Mark {
    TimePoint point;
    Bound bound;
    std::size_t previous;  // Of the same triple.
  };

  std::deque<Mark> marks_;
  // By a hash of the triple, so that its text need not be kept.
  absl::flat_hash_map<std::uint64_t, std::size_t> last_marks_;
  std::array<std::vector<TimePoint>, 3> points_;  // By bound.
  std::vector<Interval> intervals_;
};

}  // namespace hydrastore::formats
