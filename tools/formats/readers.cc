#include "tools/formats/readers.h"

#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "tools/formats/tsv_reader.h"

namespace hydrastore::formats {
namespace {

// Each enum follows the order of the columns below it.
enum FactColumn : std::size_t { kHead, kRelation, kTail, kStart, kEnd, kDate, kKind };
const std::vector<Column> kFactColumns = {
    {"head", Presence::kRequired, {"subject"}},
    {"relation", Presence::kRequired, {"predicate"}},
    {"tail", Presence::kRequired, {"object"}},
    {"start",
     Presence::kOptional,
     {"startdate", "starttime", "startyear", "begin", "begindate", "begintime", "from", "validfrom",
      "since"}},
    {"end",
     Presence::kOptional,
     {"enddate", "endtime", "endyear", "finish", "to", "validto", "until", "validuntil"}},
    {"date", Presence::kOptional, {"eventdate", "time", "timestamp", "year", "when"}},
    {"kind", Presence::kOptional},
};

enum NameColumn : std::size_t { kId, kName };
const std::vector<Column> kNameColumns = {
    {"id", Presence::kRequired, {"entity"}},
    {"name", Presence::kRequired, {"label"}},
};

enum VectorColumn : std::size_t { kOwner, kVector };
const std::vector<Column> kVectorColumns = {
    {"id", Presence::kRequired, {"entity"}},
    {"vector", Presence::kRequired, {"embedding"}},
};

enum LinkColumn : std::size_t { kSource, kTarget };
const std::vector<Column> kLinkColumns = {{"source"}, {"target"}};

void Check(const TsvReader& row, const Result<>& result) {
  if (!result.ok()) row.Fail(result.error().message);
}

TimePoint ReadTime(const TsvReader& row, FactColumn column) {
  const Result<TimePoint> time = TimePoint::Parse(row.Cell(column));
  if (!time.ok()) {
    row.Fail(absl::StrCat("in the column ", Quoted(kFactColumns[column].name), ": ",
                          time.error().message));
  }
  return time.value();
}

Interval ReadInterval(const TsvReader& row) {
  const Interval interval{ReadTime(row, kStart), ReadTime(row, kEnd)};
  if (row.Cell(kDate).empty()) return interval;
  if (interval.start.known() || interval.end.known()) {
    row.Fail("the row has a date as well as a start or an end; give one or the other");
  }
  const TimePoint date = ReadTime(row, kDate);
  return {date, date};
}

TailKind ReadKind(const TsvReader& row) {
  const std::string_view kind = row.Cell(kKind);
  const absl::string_view text(kind.data(), kind.size());
  if (kind.empty() || absl::EqualsIgnoreCase(text, "entity")) return TailKind::kEntity;
  if (absl::EqualsIgnoreCase(text, "literal")) return TailKind::kLiteral;
  row.Fail("the kind is " + Quoted(kind) + "; it must be literal, entity or empty");
}

std::string ReadId(const TsvReader& row, LinkColumn column) {
  const std::string_view id = row.FilledCell(column);
  Check(row, CheckId(id));
  return std::string(id);
}

class SkippedRows {
 public:
  void Add(const TsvReader& row) {
    if (count_++ == 0) first_ = row.Position();
  }
  void Warn(const char* lack, const Observer& observer) const {
    if (count_ > 0)
      observer.on_warning(
          absl::StrCat(first_, ": skipping rows without ", lack, ", ", count_, " in all"));
  }

 private:
  std::uint64_t count_ = 0;
  std::string first_;
};

// Numbers between spaces or commas, perhaps in brackets and quotes, as a program prints a list.
void ReadNumbers(const TsvReader& row, std::vector<float>& values) {
  const std::string_view cell = row.Cell(kVector);
  values.clear();
  for (const absl::string_view number :
       absl::StrSplit(absl::string_view(cell.data(), cell.size()), absl::ByAnyChar(" ,[](){}\""),
                      absl::SkipEmpty())) {
    if (!absl::SimpleAtof(number, &values.emplace_back())) {
      row.Fail("the vector holds " + Quoted({number.data(), number.size()}) +
               ", which is not a number");
    }
  }
  const auto has = [&](const char* text) {
    return absl::StrContains({cell.data(), cell.size()}, text);
  };
  const auto is_inner_comma = [](char a, char b) { return a == ',' && b != ' '; };
  if (!has(".") && has(" ") && std::ranges::adjacent_find(cell, is_inner_comma) != cell.end()) {
    row.Fail("the vector's numbers seem to have decimal commas; write them with points");
  }
}

}  // namespace

void ReadFacts(const std::string& path, const FactSink& sink, const Observer& observer) {
  for (TsvReader row(path, kFactColumns, observer); row.Next();) {
    Check(row, sink({row.FilledCell(kHead), row.FilledCell(kRelation), row.FilledCell(kTail),
                     ReadInterval(row), ReadKind(row)}));
  }
}

void ReadNames(const std::string& path, const NameSink& sink, const Observer& observer) {
  SkippedRows nameless;
  for (TsvReader row(path, kNameColumns, observer); row.Next();) {
    const std::string_view id = row.FilledCell(kId);
    row.Cell(kName).empty() ? nameless.Add(row) : Check(row, sink(id, row.Cell(kName)));
  }
  nameless.Warn("a name", observer);
}

void ReadNameVectors(const std::string& path, const VectorSink& sink, const Observer& observer) {
  SkippedRows blank;  // Models give zeros for a name of which they know no word.
  std::vector<float> values;
  for (TsvReader row(path, kVectorColumns, observer); row.Next();) {
    ReadNumbers(row, values);
    const bool is_blank = std::ranges::count(values, 0.F) == std::ssize(values);
    is_blank ? blank.Add(row) : Check(row, sink(row.FilledCell(kOwner), values));
  }
  blank.Warn("a vector, or with only zeros", observer);
}

std::vector<Link> ReadLinks(const std::string& path, const Observer& observer) {
  std::vector<Link> links;
  for (TsvReader row(path, kLinkColumns, observer); row.Next();) {
    links.push_back({ReadId(row, kSource), ReadId(row, kTarget)});
  }
  return links;
}

}  // namespace hydrastore::formats
