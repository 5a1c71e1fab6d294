#include "tools/formats/table/date_column.h"

#include "tools/formats/message.h"

namespace hydrastore::formats {

using Kind = DateReading::Kind;

Result<DateReading> DateColumn::Read(std::string_view cell) {
  Result<DateReading> reading = ReadDate(cell, format_);
  if (!reading.ok()) return reading;
  const Kind kind = reading.value().kind;
  if (kind == Kind::kEitherOrder) {
    const bool day_first = census().day_first > 0;
    if (day_first == (census().month_first > 0)) {
      return Invalid(Quoted(cell), " is ambiguous, and its column has ",
                     day_first ? "dates in both orders" : "no date that settles it",
                     "; give --date-format dmy or mdy");
    }
    return day_first ? reading : ReadDate(cell, DateFormat::kMonthFirst);
  }
  if (kind == Kind::kYearOrSerial && !IsSurelyYear(reading.value().point.year())) {
    return Invalid(Quoted(cell), " may be a year or a spreadsheet's serial number of a day",
                   "; give --date-format serial or years");
  }
  // Large dumps hold a few such dates. More of them mean that the column is misread.
  if (kind == Kind::kYearAlone && 1000 * census().years_alone > census().dates) {
    return Invalid(Quoted(cell), " is not a date: there is no such month or day");
  }
  return reading;
}

// A stray far year is a year. Among days one of five digits is hardly that, and nor are many.
bool DateColumn::IsSurelyYear(std::int64_t number) {
  const Census& column = census();
  const bool many = 10 * column.serials >= column.dates;
  if (column.days > 0) return !many && number <= 9999;
  return !many || column.serials == 1 || column.long_serials == 0;
}

const DateColumn::Census& DateColumn::census() {
  if (census_) return *census_;
  Census counts;
  scan_([&](std::string_view cell) {
    const Result<DateReading> reading = ReadDate(cell, format_);
    if (!reading.ok() || !reading.value().point.known()) return;
    const auto [point, kind] = reading.value();
    ++counts.dates;
    if (point.day() != 0) ++counts.days;
    if (kind == Kind::kDayFirst) ++counts.day_first;
    if (kind == Kind::kMonthFirst) ++counts.month_first;
    if (kind == Kind::kYearOrSerial) ++counts.serials;
    if (kind == Kind::kYearOrSerial && point.year() > 9999) ++counts.long_serials;
    if (kind == Kind::kYearAlone) ++counts.years_alone;
  });
  return census_.emplace(counts);
}

}  // namespace hydrastore::formats
