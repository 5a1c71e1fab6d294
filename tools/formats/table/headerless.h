#pragma once

#include <optional>
#include <span>

#include "tools/formats/table/header.h"

namespace hydrastore::formats {

struct Guess {
  Header header;
  bool is_sure = false;  // Whether the first row is seen to be like the others.
};

// The header that a table lacks, if its rows have the required columns in order, and then any
// dates. Nothing if they do not, or if the first row may be a header with names of its own.
std::optional<Guess> GuessHeader(std::span<const Header> rows, Columns columns);

// Whether the first row can hardly be data, whatever the order of the columns.
bool StartsWithHeader(std::span<const Header> rows, Columns columns);

}  // namespace hydrastore::formats
