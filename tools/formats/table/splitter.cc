#include "tools/formats/table/splitter.h"

#include <csv.h>

#include "tools/formats/formula_guard.h"
#include "tools/formats/text/ascii.h"

namespace hydrastore::formats {
namespace {

void Start(csv_parser* parser, char delimiter) {
  csv_init(parser, CSV_STRICT | CSV_STRICT_FINI);
  csv_set_delim(parser, delimiter);
  csv_set_space_func(parser, [](unsigned char c) { return c == ' ' ? 1 : 0; });
  csv_set_term_func(parser, [](unsigned char) { return 0; });  // It is given one row at a time.
  csv_set_blk_size(parser, std::size_t{64} << 10U);
}

void Free(csv_parser* parser) {
  csv_free(parser);
  delete parser;
}

}  // namespace

Splitter::Splitter(char delimiter, bool quoting)
    : delimiter_(delimiter), quoting_(quoting), parser_(new csv_parser, Free) {
  Start(parser_.get(), delimiter_);
}

bool Splitter::HasQuotedCell(std::string_view line) const {
  if (!quoting_) return false;
  for (auto at = line.find('"'); at != std::string_view::npos; at = line.find('"', at + 1)) {
    const std::size_t before = line.substr(0, at).find_last_not_of(' ');
    if (before == std::string_view::npos || line[before] == delimiter_) return true;
  }
  return false;
}

bool Splitter::Split(std::string_view row, Cells& cells) {
  cells.clear();
  if (HasQuotedCell(row)) {
    if (!SplitQuoted(row, cells)) return false;
  } else {
    for (auto end = row.find(delimiter_); end != std::string_view::npos;
         end = row.find(delimiter_)) {
      cells.push_back(Trimmed(row.substr(0, end)));
      row.remove_prefix(end + 1);
    }
    cells.push_back(Trimmed(row));
  }
  if (delimiter_ != '\t') {
    for (std::string_view& cell : cells) cell = WithoutFormulaGuard(cell);
  }
  return true;
}

bool Splitter::SplitQuoted(std::string_view row, Cells& cells) {
  unquoted_.clear();
  ends_.clear();
  const auto keep = [](void* text, std::size_t size, void* handle) {
    auto& self = *static_cast<Splitter*>(handle);
    if (size > 0) self.unquoted_.append(static_cast<const char*>(text), size);
    self.ends_.push_back(self.unquoted_.size());
  };
  if (csv_parse(parser_.get(), row.data(), row.size(), keep, nullptr, this) != row.size() ||
      csv_fini(parser_.get(), keep, nullptr, this) != 0) {
    csv_free(parser_.get());  // It keeps its state after an error.
    Start(parser_.get(), delimiter_);
    return false;
  }
  std::size_t start = 0;
  for (const std::size_t end : ends_) {
    cells.emplace_back(unquoted_.data() + start, end - start);
    start = end;
  }
  return true;
}

void DropEmptyEnd(Cells& cells) {
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
}

}  // namespace hydrastore::formats
