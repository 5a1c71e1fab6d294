#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct csv_parser;  // NOLINT(readability-identifier-naming): libcsv's.

namespace hydrastore::formats {

using Cells = std::vector<std::string_view>;

// Cuts a row of delimited text into cells.
class Splitter {
 public:
  Splitter(char delimiter, bool quoting);

  // Whether a cell of the line starts with a quote that counts.
  [[nodiscard]] bool HasQuotedCell(std::string_view line) const;

  // The cells lose the spaces outside their quotes, and last until the next call. False if the
  // quotes do not pair up.
  bool Split(std::string_view row, Cells& cells);

 private:
  bool SplitQuoted(std::string_view row, Cells& cells);

  char delimiter_;
  bool quoting_;
  std::unique_ptr<csv_parser, void (*)(csv_parser*)> parser_;
  std::string unquoted_;
  std::vector<std::size_t> ends_;
};

void DropEmptyEnd(Cells& cells);

}  // namespace hydrastore::formats
