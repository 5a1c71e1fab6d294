#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/formats/header.h"
#include "tools/formats/line_reader.h"
#include "tools/formats/observer.h"

namespace hydrastore::formats {

// The rows of a tab-separated file with a header. Quotes are ordinary characters.
class TsvReader {
 public:
  // Reads the header. `columns` and `observer` must outlive the reader.
  TsvReader(const std::string& path, std::span<const Column> columns, const Observer& observer);

  // Moves to the next row that is not blank. False at the end of the file.
  bool Next();

  // The row's cell of `columns[column]`, without spaces around it; empty where there is none.
  [[nodiscard]] std::string_view Cell(std::size_t column) const {
    const std::size_t place = layout_.places[column];
    return place < cells_.size() ? cells_[place] : std::string_view();
  }

  // The same, but an empty cell fails.
  [[nodiscard]] std::string_view FilledCell(std::size_t column) const;

  [[nodiscard]] std::string Position() const { return lines_.Position(); }
  [[noreturn]] void Fail(std::string_view cause) const { lines_.Fail(cause); }

 private:
  bool SplitNextLine();

  LineReader lines_;
  std::span<const Column> columns_;
  const Observer& observer_;
  Layout layout_;
  std::string header_line_;
  std::string_view line_;
  std::vector<std::string_view> cells_;  // Up to the last that is not empty.
  std::uint64_t rows_ = 0;
  bool quote_is_open_ = false;
};

}  // namespace hydrastore::formats
