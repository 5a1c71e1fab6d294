#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include "store/catalog.h"

namespace hydrastore::store {

// Greater than or equal to the bits of every date within `date`.
constexpr std::int64_t LastBits(Date date) {
  if (date.month() == 0) return date.bits() | 511;
  return date.day() == 0 ? date.bits() | 31 : date.bits();
}

// The stretch of time that an interval covers. An unknown end is open.
class Period {
 public:
  constexpr Period(Date start, Date end) {
    if (Reversed(start, end)) std::swap(start, end);
    if (end.known() && LastBits(end) < start.bits()) end = end.Unpadded();
    first_ = start.bits();
    if (end.known()) last_ = LastBits(end);
  }

  [[nodiscard]] constexpr bool Overlaps(const Period& other) const {
    return first_ <= other.last_ && other.first_ <= last_;
  }

  // Whether a fact with these dates is known to fall in it, at least in part.
  [[nodiscard]] constexpr bool Holds(Date start, Date end) const {
    return (start.known() || end.known()) && Overlaps({start, end});
  }

 private:
  std::int64_t first_ = 0;
  std::int64_t last_ = std::numeric_limits<std::int64_t>::max();
};

// From the time indices, the entities with a fact in the years of `period`, in order. Nothing
// where reading all the graph's facts is quicker.
std::optional<std::vector<EntityId>> EntitiesDuring(const View& view, const Catalog& catalog,
                                                    GraphId graph, const Period& period);

}  // namespace hydrastore::store
