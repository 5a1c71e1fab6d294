#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <utility>

#include "tools/formats/dates.h"

namespace hydrastore::formats {

// Reads the dates of one column, and lets the whole column settle those that are in doubt.
class DateColumn {
 public:
  // Gives each cell of the column to its argument. It is called once at most, at the first doubt.
  using Scan = std::function<void(const std::function<void(std::string_view)>&)>;

  DateColumn(DateFormat format, Scan scan) : format_(format), scan_(std::move(scan)) {}

  // The point is settled; the kind tells what was in doubt.
  Result<DateReading> Read(std::string_view cell);

 private:
  struct Census {
    std::uint64_t dates = 0;
    std::uint64_t days = 0;
    std::uint64_t day_first = 0;
    std::uint64_t month_first = 0;
    std::uint64_t serials = 0;
    std::uint64_t long_serials = 0;
    std::uint64_t years_alone = 0;
  };

  bool IsSurelyYear(std::int64_t number);
  const Census& census();

  DateFormat format_;
  Scan scan_;
  std::optional<Census> census_;
};

}  // namespace hydrastore::formats
