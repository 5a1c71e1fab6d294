#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hydrastore/result.h"

namespace hydrastore::formats {

enum class Presence : std::uint8_t { kRequired, kOptional };

// A column that a reader wants.
struct Column {
  std::string_view name;
  Presence presence = Presence::kRequired;
  std::vector<std::string_view> synonyms{};  // In lower case, without "_", "-" or spaces.
};

// Where a file has the columns that a reader wants.
struct Layout {
  static constexpr std::size_t kAbsent = SIZE_MAX;

  std::vector<std::size_t> places;  // For each column, its place in a row, or kAbsent.
  std::size_t width = 0;            // The cells of the header.
  std::string ignored;              // The other columns, listed for a message. Often empty.
};

// Finds `columns` among the cells of a header, in any case and order.
Result<Layout> FindColumns(std::span<const std::string_view> header,
                           std::span<const Column> columns);

// Tells a user which header `columns` call for.
std::string ExpectedHeader(std::span<const Column> columns);

// A cell in quotes for a message, cut short if it is long.
std::string Quoted(std::string_view cell);

}  // namespace hydrastore::formats
