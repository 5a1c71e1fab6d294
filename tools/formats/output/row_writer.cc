#include "tools/formats/output/row_writer.h"

#include <absl/strings/str_format.h>
#include <csv.h>

#include <algorithm>
#include <utility>

#include "tools/formats/formula_guard.h"
#include "tools/formats/message.h"
#include "tools/formats/table/json_string.h"
#include "tools/formats/text/ascii.h"

namespace hydrastore::formats {
namespace {

bool BreaksRow(char c) { return c == '\t' || c == '\n' || c == '\r' || c == '\0'; }

void AppendQuotedIfNeeded(std::string_view text, std::string_view delimiters, std::string& line) {
  const auto is_special = [&](char c) {
    return BreaksRow(c) || c == '"' || Contains(delimiters, c);
  };
  if (std::ranges::none_of(text, is_special) && Trimmed(text) == text) {
    line += text;
    return;
  }
  const std::size_t start = line.size();
  line.resize(start + csv_write(nullptr, 0, text.data(), text.size()));
  csv_write(line.data() + start, line.size() - start, text.data(), text.size());
}

}  // namespace

RowWriter::RowWriter(RowFormat format, std::vector<std::string> columns, TextSink sink)
    : format_(format),
      columns_(std::move(columns)),
      sink_(std::move(sink)),
      needs_header_(format != RowFormat::kJsonLines) {
  if (needs_header_) return;
  for (std::string& column : columns_) column = JsonString(column) + ':';
}

void RowWriter::Write(std::span<const Value> row) {
  Finish();
  const bool is_json = format_ == RowFormat::kJsonLines;
  line_.assign(is_json ? 1 : 0, '{');
  for (std::size_t at = 0; at < row.size(); ++at) {
    if (at > 0) line_ += is_json || format_ == RowFormat::kCsv ? ',' : '\t';
    if (is_json) line_ += columns_.at(at);
    std::visit([this](auto value) { Append(value); }, row[at]);
  }
  line_ += is_json ? "}\n" : "\n";
  sink_(line_);
}

void RowWriter::Finish() {
  if (std::exchange(needs_header_, false))
    Write(std::vector<Value>(columns_.begin(), columns_.end()));
}

void RowWriter::Append(std::string_view text) {
  switch (format_) {
    case RowFormat::kTsv:
      line_ += text;
      // A reader drops the spaces around a cell.
      if (std::ranges::none_of(text, BreaksRow) && Trimmed(text) == text) return;
      std::replace_if(line_.end() - std::ssize(text), line_.end(), BreaksRow, ' ');
      ++altered_;
      return;
    case RowFormat::kQuotedTsv:
      return AppendQuotedIfNeeded(text, "", line_);
    case RowFormat::kCsv:
      // Where a spreadsheet cuts at semicolons, a formula could start behind one.
      return AppendQuotedIfNeeded(NeedsFormulaGuard(text) ? Cat(kFormulaGuard, text) : text, ",;",
                                  line_);
    case RowFormat::kJsonLines:
      line_ += JsonString(text);
      return;
  }
}

void RowWriter::Append(double number) {
  absl::StrAppendFormat(&line_, "%.4f", number);
  if (format_ != RowFormat::kJsonLines) return;
  while (line_.ends_with('0') && !line_.ends_with(".0")) line_.pop_back();
}

}  // namespace hydrastore::formats
