#include "tools/formats/tsv_reader.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <utility>

namespace hydrastore::formats {
namespace {

constexpr std::uint64_t kRowsPerReport = 50'000;

std::string_view Trimmed(std::string_view cell) {
  while (cell.starts_with(' ')) cell.remove_prefix(1);
  while (cell.ends_with(' ')) cell.remove_suffix(1);
  return cell;
}

void Split(std::string_view line, std::vector<std::string_view>& cells) {
  cells.clear();
  for (auto tab = line.find('\t'); tab != std::string_view::npos; tab = line.find('\t')) {
    cells.push_back(Trimmed(line.substr(0, tab)));
    line.remove_prefix(tab + 1);
  }
  cells.push_back(Trimmed(line));
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
}

bool HasLoneQuote(std::string_view cell) { return std::ranges::count(cell, '"') % 2 == 1; }

}  // namespace

TsvReader::TsvReader(const std::string& path, std::span<const Column> columns,
                     const Observer& observer)
    : lines_(path), columns_(columns), observer_(observer) {
  if (!SplitNextLine()) Fail("the file is empty; " + ExpectedHeader(columns));
  // Such a file would read as one long header. (A CR near the end is only UTF-16's CRLF.)
  if (const auto cr = line_.find('\r'); cr != std::string_view::npos && cr + 2 < line_.size()) {
    Fail("lines end in a bare carriage return; save the file with LF or CRLF line ends");
  }
  Result<Layout> layout = FindColumns(cells_, columns);
  if (!layout.ok()) Fail(layout.error().message);
  layout_ = std::move(layout).value();
  header_line_ = line_;
  if (!layout_.ignored.empty()) {
    observer_.on_warning(absl::StrCat(Position(), ": ignoring unknown columns: ", layout_.ignored,
                                      "; ", ExpectedHeader(columns)));
  }
}

bool TsvReader::Next() {
  while (SplitNextLine()) {
    if (line_ == header_line_) continue;  // Files that are joined repeat it.
    if (cells_.size() > layout_.width) {
      Fail(absl::StrCat("the row has ", cells_.size(), " cells, but the header names only ",
                        layout_.width));
    }
    // A spreadsheet quotes a cell that holds a line break, and each half could pass for a row.
    if (quote_is_open_ && cells_.front().ends_with('"') && HasLoneQuote(cells_.front())) {
      Fail("a quoted cell goes on from the line before; a cell cannot hold a line break");
    }
    quote_is_open_ = cells_.back().starts_with('"') && HasLoneQuote(cells_.back());
    if (++rows_ % kRowsPerReport == 0) observer_.on_rows(kRowsPerReport);
    return true;
  }
  return false;
}

std::string_view TsvReader::FilledCell(std::size_t column) const {
  const std::string_view cell = Cell(column);
  if (cell.empty()) {
    Fail(absl::StrCat("the column ", Quoted(columns_[column].name), " is empty",
                      cells_.size() == 1 ? "; cells are separated by tabs" : ""));
  }
  return cell;
}

bool TsvReader::SplitNextLine() {
  while (lines_.Next(line_)) {
    Split(line_, cells_);
    if (!cells_.empty()) return true;
  }
  return false;
}

}  // namespace hydrastore::formats
