#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hydrastore/result.h"
#include "tools/formats/dialect.h"

namespace hydrastore::formats {

enum class Presence : std::uint8_t { kRequired, kOptional };

// A column that a reader wants.
struct Column {
  std::string_view name;
  Presence presence = Presence::kRequired;
  std::vector<std::string_view> synonyms{};  // In lower case, without "_", "-", "." or spaces.
  // Names that often mean something else. They count only in a header that fails without them.
  std::vector<std::string_view> last_resorts{};
  std::string_view stand_in{};     // Another column, with which this one is not required.
  std::string_view named_after{};  // Another column, whose mapped name serves as this one's value.
  std::vector<std::string_view> rivals{};  // If one of these is mapped, this one is not sought.
};
using Columns = std::span<const Column>;

// Where a row has one of the columns.
struct Place {
  static constexpr std::size_t kAbsent = SIZE_MAX;

  std::size_t index = kAbsent;
  std::string constant{};  // Its value, if it is absent.
};
using Layout = std::vector<Place>;

struct Binding {
  std::vector<Layout> layouts;        // One for each mapping, or one in all.
  std::vector<std::size_t> unread;    // The places in a row that no layout has.
  std::vector<std::string> warnings;  // Of columns that are ignored, or taken unasked.
};

using Header = std::vector<std::string>;

// Finds `columns` in a header, by the mappings or else by their names in any case and order.
Result<Binding> Bind(const Header& header, Columns columns, std::span<const Mapping> mappings);

// Whether the row has enough of the columns' names to be a header, if not a whole one.
bool HasKnownNames(const Header& row, Columns columns);

// Whether the mapping speaks of these columns alone.
bool Fits(const Mapping& mapping, Columns columns);

// Lists the cells of a row that is no usable header, and tells a user what to do.
std::string MappingAdvice(const Header& header, Columns columns);

}  // namespace hydrastore::formats
