#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <string_view>
#include <vector>

#include "hydrastore/interval.h"
#include "tools/formats/document.h"
#include "tools/formats/table/date_column.h"
#include "tools/formats/table/records.h"

namespace hydrastore::formats {

// Reads any table, TSV, CSV or JSON Lines, by the columns that the caller wants:
//
//   const Document document(path, dialect);
//   TableReader row(document, kColumns, dialect, observer);
//   row.ForEach([&] { Use(row.FilledCell(kId), row.Cell(kNote)); });
//
// A column is asked for by its index in `columns`. All arguments must outlive the reader.
class TableReader {
 public:
  // Throws if the table lacks a required column.
  TableReader(const Document& document, Columns columns, const Dialect& dialect,
              const Observer& observer);

  // Calls `visit` for each row, once for each mapping. If that throws a RowError, the row is bad.
  void ForEach(const std::function<void()>& visit);

  // Empty where the row or the table has none.
  [[nodiscard]] std::string_view Cell(std::size_t column) const {
    const Place& place = (*layout_)[column];
    const Cells& cells = records_->cells();
    return place.index < cells.size() ? cells[place.index] : place.constant;
  }

  [[nodiscard]] bool Has(std::size_t column) const {
    const Place& place = (*layout_)[column];
    return place.index != Place::kAbsent || !place.constant.empty();
  }

  // Gives `visit` the name and the cell of each column that is not among those wanted.
  void ForEachUnread(const auto& visit) const {
    const Cells& cells = records_->cells();
    for (const std::size_t index : binding_.unread) {
      visit(records_->header()[index], index < cells.size() ? cells[index] : std::string_view());
    }
  }

  // These throw a RowError for a cell that is empty, or no date.
  [[nodiscard]] std::string_view FilledCell(std::size_t column) const;
  TimePoint Date(std::size_t column);

  [[nodiscard]] Position position() const { return records_->position(); }
  [[nodiscard]] bool has_several_mappings() const { return mappings_.size() > 1; }

 private:
  [[nodiscard]] std::unique_ptr<Records> Open(const Observer& observer) const;
  void BindHeader();
  DateColumn& DatesAt(std::size_t index);

  const Document& document_;
  Columns columns_;
  std::vector<Mapping> mappings_;
  DateFormat date_format_;
  const Observer& observer_;
  std::unique_ptr<Records> records_;
  std::size_t bound_columns_ = 0;
  Binding binding_;
  const Layout* layout_ = nullptr;
  std::map<std::size_t, DateColumn> dates_;  // By their index in a row.
  Tally years_alone_;
};

}  // namespace hydrastore::formats
