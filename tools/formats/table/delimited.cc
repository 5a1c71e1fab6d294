// TSV and CSV.

#include <algorithm>
#include <utility>

#include "tools/formats/table/records.h"
#include "tools/formats/table/shape.h"

namespace hydrastore::formats {
namespace {

bool HasLoneQuote(std::string_view text) { return std::ranges::count(text, '"') % 2 == 1; }

class DelimitedRecords final : public Records {
 public:
  DelimitedRecords(const Input& input, Shape shape, const Observer& observer)
      : Records(input, observer),
        splitter_(shape.delimiter, shape.quoting),
        shape_(std::move(shape)) {
    header_ = shape_.header;
    if (!shape_.warning.empty()) observer.on_warning(Cat(input.name(), ": ", shape_.warning));
    if (shape_.header_line.number == 0) return;
    preamble_ = shape_.header_line.text + '\n';
    SkipTitle();
  }

  bool Next() override {
    while (lines_.Next(text_)) {
      if (text_ == shape_.header_line.text) continue;  // Files that are joined repeat it.
      if (!SplitRow()) {
        RejectRow("a quote is out of place or never closed; one inside a cell must be doubled");
      } else if (cells_.size() > header_.size()) {
        RejectRow(Cat("the row has ", cells_.size(), " cells, but the table only ", header_.size(),
                      " columns"));
      } else if (!cells_.empty() && !shape_.quoting && ContinuesQuotedCell()) {
        RejectRow("a quoted cell goes on from the line before; TSV holds no line break, CSV does");
      } else if (!cells_.empty()) {
        return true;
      }
    }
    return false;
  }

 private:
  void SkipTitle() {
    Tally titles;
    while (lines_.Next(text_) && position().line < shape_.header_line.number) {
      splitter_.Split(text_, cells_);
      const std::size_t filled = cells_.size() - std::ranges::count(cells_, "");
      if (filled >= std::max<std::size_t>(header_.size(), 3)) {
        RejectRow("this row is above the header, and is too full for a title");
      } else if (filled > 0 && !text_.starts_with('#')) {
        titles.Add(position());
      }
    }
    titles.Warn("skipping lines above the header", observer_);
  }

  bool SplitRow() {
    const std::string_view first_line = text_;
    for (bool is_open = splitter_.HasQuotedCell(text_) && HasLoneQuote(text_); is_open;) {
      const std::size_t before = text_.size();
      if (!lines_.Extend(text_)) break;
      is_open = !HasLoneQuote(text_.substr(before));
    }
    if (splitter_.Split(text_, cells_)) {
      DropEmptyEnd(cells_);
      return true;
    }
    lines_.Rewind();  // So that a stray quote costs one line, not all up to the next.
    text_ = first_line;
    return false;
  }

  // A spreadsheet quotes a cell that holds a line break, and each half could pass for a row.
  bool ContinuesQuotedCell() {
    const bool was_open = std::exchange(
        quote_is_open_, cells_.back().starts_with('"') && HasLoneQuote(cells_.back()));
    return was_open && cells_.front().ends_with('"') && HasLoneQuote(cells_.front());
  }

  Splitter splitter_;
  Shape shape_;
  bool quote_is_open_ = false;
};

}  // namespace

std::unique_ptr<Records> OpenDelimited(const Document& document, Columns columns,
                                       std::span<const Mapping> mappings,
                                       const Observer& observer) {
  return std::make_unique<DelimitedRecords>(document.input, FindShape(document, columns, mappings),
                                            observer);
}

}  // namespace hydrastore::formats
