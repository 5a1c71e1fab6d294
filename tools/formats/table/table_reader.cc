#include "tools/formats/table/table_reader.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace hydrastore::formats {

TableReader::TableReader(const Document& document, Columns columns, const Dialect& dialect,
                         const Observer& observer)
    : document_(document), columns_(columns), date_format_(dialect.dates), observer_(observer) {
  if (document.is_rdf()) {
    throw std::runtime_error(document.input.name() +
                             ": a table is needed here; RDF is read as facts, labels included");
  }
  for (const Mapping& mapping : dialect.mappings) {
    if (Fits(mapping, columns)) mappings_.push_back(mapping);
  }
  records_ = Open(observer);
  BindHeader();
  for (const std::string& warning : binding_.warnings) {
    observer_.on_warning(Cat(position().Text(), ": ", warning));
  }
}

void TableReader::ForEach(const std::function<void()>& visit) {
  const std::vector<std::string> first_warnings = binding_.warnings;
  for (std::uint64_t rows = 1; records_->Next(); ++rows) {
    if (records_->header().size() != bound_columns_) BindHeader();
    try {
      for (const Layout& layout : binding_.layouts) {
        layout_ = &layout;
        visit();
      }
    } catch (const RowError& error) {
      records_->RejectRow(error.what());
    }
    if (rows % kRowsPerReport == 0) observer_.on_rows(kRowsPerReport);
  }
  for (const std::string& warning : binding_.warnings) {
    if (std::ranges::count(first_warnings, warning) == 0)
      observer_.on_warning(Cat(position().file, ": ", warning));
  }
  years_alone_.Warn("keeping only the year of dates whose month or day cannot exist", observer_);
}

std::string_view TableReader::FilledCell(std::size_t column) const {
  const std::string_view cell = Cell(column);
  if (!cell.empty()) return cell;
  const bool is_uncut = records_->cells().size() == 1;
  throw RowError(
      "the column ", Quoted(columns_[column].name), " is empty",
      is_uncut ? "; the row has one cell, so it may be a title or have another delimiter" : "");
}

TimePoint TableReader::Date(std::size_t column) {
  const std::string_view cell = Cell(column);
  if (cell.empty()) return {};
  const Result<DateReading> date = DatesAt((*layout_)[column].index).Read(cell);
  if (!date.ok()) {
    throw RowError("in the column ", Quoted(columns_[column].name), ": ", date.error().message);
  }
  if (date.value().kind == DateReading::Kind::kYearAlone) years_alone_.Add(position());
  return date.value().point;
}

std::unique_ptr<Records> TableReader::Open(const Observer& observer) const {
  return document_.syntax == Syntax::kJsonLines
             ? OpenJsonLines(document_, observer)
             : OpenDelimited(document_, columns_, mappings_, observer);
}

void TableReader::BindHeader() {
  Result<Binding> binding = Bind(records_->header(), columns_, mappings_);
  if (!binding.ok())
    throw std::runtime_error(Cat(position().Text(), ": ", binding.error().message));
  binding_ = std::move(binding).value();
  bound_columns_ = records_->header().size();
}

DateColumn& TableReader::DatesAt(std::size_t index) {
  if (const auto known = dates_.find(index); known != dates_.end()) return known->second;
  const auto scan = [this, index](const std::function<void(std::string_view)>& take) {
    for (const auto again = Open(kUnobserved); again->Next();) {
      if (index < again->cells().size()) take(again->cells()[index]);
    }
  };
  return dates_.try_emplace(index, date_format_, scan).first->second;
}

}  // namespace hydrastore::formats
