#pragma once

#include <cstdint>
#include <string_view>

#include "hydrastore/interval.h"
#include "tools/formats/dialect.h"

namespace hydrastore::formats {

// What one cell says, apart from the rest of its column.
struct DateReading {
  enum class Kind : std::uint8_t {
    kPlain,
    kDayFirst,      // 25/03/1952
    kMonthFirst,    // 03/25/1952
    kEitherOrder,   // 03/04/1952. The point has the day first.
    kYearOrSerial,  // 43831
    kYearAlone,     // 1963-64-65
  };

  TimePoint point{};
  Kind kind = Kind::kPlain;
};

// Reads the spellings that docs/formats.md lists.
Result<DateReading> ReadDate(std::string_view text, DateFormat format = DateFormat::kAny);

// The same for a date that stands alone, which is refused if there is any doubt.
Result<TimePoint> ReadLoneDate(std::string_view text);

// One date, or two around ".." or "/", of which one may be left out.
Result<Interval> ReadPeriod(std::string_view text);

// The point as ISO, spelt so that it leaves no doubt when it is read again.
std::string SpellDate(const TimePoint& point);

}  // namespace hydrastore::formats
