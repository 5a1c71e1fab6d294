#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "hydrastore/export.h"
#include "hydrastore/result.h"

namespace hydrastore {

// A year, a month or a day, or unknown.
class HYDRASTORE_API TimePoint {
 public:
  // Fourteen digits: room for the age of the universe.
  static constexpr std::int64_t kMaxYear = 99'999'999'999'999;

  TimePoint() = default;  // Unknown.

  // A month or day of 0 is "not given". A day that its month lacks, such as 31 November, is kept:
  // real sources hold them, and copy them from each other.
  static Result<TimePoint> Of(std::int64_t year, int month = 0, int day = 0);

  // Reads "1952", "1952-03", "1952-03-11" and "-0044-03-15"; "" is unknown. A time of day
  // ("1952-03-11T08:30:00Z") is checked and dropped.
  static Result<TimePoint> Parse(std::string_view iso);

  [[nodiscard]] std::string Iso() const;  // As Parse reads it.

  [[nodiscard]] bool known() const { return known_; }
  [[nodiscard]] std::int64_t year() const { return year_; }
  [[nodiscard]] int month() const { return month_; }
  [[nodiscard]] int day() const { return day_; }

  bool operator==(const TimePoint&) const = default;

 private:
  std::int64_t year_ = 0;
  std::uint8_t month_ = 0;
  std::uint8_t day_ = 0;
  bool known_ = false;
};

// When a fact held. Either end may be unknown; an event has the same date at both.
struct Interval {
  TimePoint start{};
  TimePoint end{};
};

}  // namespace hydrastore
