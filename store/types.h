#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <limits>

namespace hydrastore::store {

// Numbers are dense, counted from 0 in each graph, and never shown to users.
using GraphId = std::uint32_t;
using EntityId = std::uint32_t;
using RelationId = std::uint32_t;

inline constexpr GraphId kReference = 0;
inline constexpr EntityId kNoEntity = std::numeric_limits<EntityId>::max();

// A relation as one of its two ends sees it.
using Role = std::uint32_t;
constexpr Role HeadRole(RelationId relation) { return 2 * relation; }
constexpr RelationId RelationOf(Role role) { return role / 2; }
constexpr Role Opposite(Role role) { return role ^ 1U; }
constexpr bool IsHeadRole(Role role) { return role % 2 == 0; }

enum Side : std::uint8_t { kSource, kTarget };
inline constexpr std::array kSides = {kSource, kTarget};
constexpr Side Other(Side side) { return side == kSource ? kTarget : kSource; }

constexpr Side SideOf(GraphId graph) { return graph == kReference ? kTarget : kSource; }

// Two graphs that are aligned. All derived state is keyed by one of these.
struct GraphPair {
  GraphId source;
  GraphId target = kReference;

  [[nodiscard]] constexpr GraphId operator[](Side side) const {
    return side == kSource ? source : target;
  }
};

// A year, month or day in one integer that sorts by time. A month or day of 0 was not given.
class Date {
 public:
  constexpr Date() = default;  // Unknown, which sorts first.
  constexpr explicit Date(std::int64_t year, int month = 0, int day = 0)
      : bits_(year * 512 + std::int64_t{month} * 32 + day) {}
  static constexpr Date FromBits(std::int64_t bits) { return {bits, Raw{}}; }

  [[nodiscard]] constexpr bool known() const { return bits_ != kUnknown; }
  [[nodiscard]] constexpr std::int64_t year() const { return bits_ >> 9; }
  [[nodiscard]] constexpr int month() const { return static_cast<int>((bits_ >> 5) & 15); }
  [[nodiscard]] constexpr int day() const { return static_cast<int>(bits_ & 31); }
  [[nodiscard]] constexpr std::int64_t bits() const { return bits_; }

  [[nodiscard]] constexpr Date Year() const { return Date(bits_ & ~std::int64_t{511}, Raw{}); }
  [[nodiscard]] constexpr Date Month() const { return Date(bits_ & ~std::int64_t{31}, Raw{}); }

  // The date as it is compared: sources pad a bare year to 1 January.
  [[nodiscard]] constexpr Date Unpadded() const {
    return month() == 1 && day() == 1 ? Year() : *this;
  }

  constexpr auto operator<=>(const Date&) const = default;

 private:
  struct Raw {};
  static constexpr std::int64_t kUnknown = std::numeric_limits<std::int64_t>::min();
  constexpr Date(std::int64_t bits, Raw /*unused*/) : bits_(bits) {}
  std::int64_t bits_ = kUnknown;
};

// Whether `end` lies before `start` at the coarser of their precisions.
constexpr bool Reversed(Date start, Date end) {
  if (!start.known() || !end.known()) return false;
  start = start.Unpadded();
  end = end.Unpadded();
  if (start.month() == 0 || end.month() == 0) return end.Year() < start.Year();
  if (start.day() == 0 || end.day() == 0) return end.Month() < start.Month();
  return end < start;
}

}  // namespace hydrastore::store
