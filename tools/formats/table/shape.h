#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "tools/formats/document.h"
#include "tools/formats/table/header.h"

namespace hydrastore::formats {

// How a table of delimited text is laid out.
struct Shape {
  char delimiter = '\t';
  bool quoting = false;
  Header header{};          // As found or, where there is none, as if it were there.
  Line header_line{0, ""};  // Number 0 where there is none.
  std::string warning{};
};

// Tells the shape from the first lines; or throws, listing the columns that it found.
Shape FindShape(const Document& document, Columns columns, std::span<const Mapping> mappings);

}  // namespace hydrastore::formats
