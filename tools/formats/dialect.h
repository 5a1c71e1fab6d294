#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "hydrastore/result.h"

namespace hydrastore::formats {

enum class Syntax : std::uint8_t { kAny, kTsv, kCsv, kJsonLines, kNTriples, kNQuads, kTurtle };

// How to read the dates that could be read in two ways.
enum class DateFormat : std::uint8_t {
  kAny,
  kDayFirst,
  kMonthFirst,
  kSerial,  // A bare number counts days, as in a spreadsheet.
  kYears,   // A bare number is a year, however large.
};

// Where a table has one of the columns that a reader wants.
struct Assignment {
  bool operator==(const Assignment&) const = default;

  std::string column;
  std::string source;  // A name in the header, a place counted from 1, or a constant.
  bool is_constant = false;
};
using Mapping = std::vector<Assignment>;

// What a user says of a file. The rest is told from the file itself.
struct Dialect {
  Syntax syntax = Syntax::kAny;
  std::string encoding{};  // Empty for UTF-8.
  DateFormat dates = DateFormat::kAny;
  std::vector<Mapping> mappings{};  // A reader takes those that are about its columns.
};

// head=person,relation="held",tail=3
Result<Mapping> ParseMapping(std::string_view text);

// dmy, mdy, a pattern such as %d/%m/%Y or MM/DD/YYYY, serial or years.
Result<DateFormat> ParseDateFormat(std::string_view text);

}  // namespace hydrastore::formats
