#include "tools/formats/readers.h"

#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <cstddef>
#include <unordered_set>
#include <utility>

#include "tools/formats/rdf/rdf_reader.h"
#include "tools/formats/table/table_reader.h"
#include "tools/formats/text/ascii.h"

namespace hydrastore::formats {
namespace {

constexpr Presence kOptional = Presence::kOptional;

// Each enum follows the order of the columns below it.
enum FactColumn : std::size_t {
  kHead,
  kRelation,
  kTail,
  kStart,
  kEnd,
  kDate,
  kKind,
  kHeadName,
  kTailName
};
const std::vector<Column> kFactColumns = {
    {.name = "head",
     .synonyms = {"subject"},
     .last_resorts = {"headid", "subjectid", "source", "sourceid", "src", "s", "h"},
     .stand_in = "head_name"},
    {.name = "relation",
     .synonyms = {"predicate"},
     .last_resorts = {"relationid", "predicateid", "relationship", "property", "rel", "eventtext",
                      "p", "r"},
     .named_after = "tail"},
    {.name = "tail",
     .synonyms = {"object"},
     .last_resorts = {"tailid", "objectid", "target", "targetid", "dst", "o", "t"},
     .stand_in = "tail_name"},
    {.name = "start",
     .presence = kOptional,
     .synonyms = {"startdate", "starttime", "startyear", "begin", "begindate", "begintime", "from",
                  "validfrom", "since"},
     .rivals = {"date"}},
    {.name = "end",
     .presence = kOptional,
     .synonyms = {"enddate", "endtime", "endyear", "finish", "to", "validto", "until",
                  "validuntil"},
     .rivals = {"date"}},
    {.name = "date",
     .presence = kOptional,
     .synonyms = {"eventdate", "time", "timestamp", "year", "when"},
     .rivals = {"start", "end"}},
    {"kind", kOptional},
    {"head_name", kOptional, {"headlabel", "subjectname", "subjectlabel"}, {"sourcename"}},
    {"tail_name", kOptional, {"taillabel", "objectname", "objectlabel"}, {"targetname"}},
};

enum NameColumn : std::size_t { kId, kName };
const std::vector<Column> kNameColumns = {
    {"id", Presence::kRequired, {"entity"}, {"entityid", "item", "iri", "uri"}},
    {"name", Presence::kRequired, {"label"}, {"itemlabel", "alias", "title"}},
};

enum VectorColumn : std::size_t { kOwner, kVector };
const std::vector<Column> kVectorColumns = {
    {"id", Presence::kRequired, {"entity"}},
    {"vector", Presence::kRequired, {"embedding"}},
};

Interval ReadInterval(TableReader& row) {
  const TimePoint start = row.Date(kStart);
  const Interval interval{start, row.Cell(kEnd) == row.Cell(kStart) ? start : row.Date(kEnd)};
  const TimePoint date = row.Date(kDate);
  if (!date.known()) return interval;
  if (interval.start.known() || interval.end.known()) {
    throw RowError("the row has a date as well as a start or an end; give one or the other");
  }
  return {date, date};
}

TailKind ReadKind(const TableReader& row) {
  if (row.Cell(kKind).empty()) return TailKind::kEntity;
  const std::string kind = Lower(row.Cell(kKind));
  if (kind == "entity") return TailKind::kEntity;
  if (kind == "literal") return TailKind::kLiteral;
  throw RowError("the kind is ", Quoted(row.Cell(kKind)), "; it must be literal, entity or empty");
}

// An entity with a name but no ID goes by its name.
std::string_view ReadEntity(const TableReader& row, FactColumn id, FactColumn name) {
  return row.Cell(id).empty() && !row.Cell(name).empty() ? row.Cell(name) : row.FilledCell(id);
}

// They are kept, as IDs are exact, but can hardly be seen.
bool HasOddSpaces(const Fact& fact) {
  const auto has = [](std::string_view text) {
    return Contains(text, kNoBreakSpace) || Trimmed(text).size() < text.size();
  };
  return has(fact.head) || has(fact.relation) ||
         (fact.tail_kind == TailKind::kEntity && has(fact.tail));
}

void ReadFactTable(TableReader row, const FactSink& sink, const Observer& observer,
                   NameColumns names) {
  Tally odd_spaces;
  std::unordered_set<std::string> named;  // Each row repeats them, and a Write would keep all.
  std::string key;
  const auto add_name = [&](std::string_view id, std::string_view name) {
    if (name.empty() || names == NameColumns::kIgnore) return;
    if (named.contains(key.assign(id).append("\t").append(name))) return;
    CheckRow(sink({id, kNameRelation, name, {}, TailKind::kLiteral}));
    named.insert(key);
  };
  row.ForEach([&] {
    const std::string_view head = ReadEntity(row, kHead, kHeadName);
    // Of several facts, a row need not have each.
    if (!row.has_several_mappings() || !row.Cell(kTail).empty() || !row.Cell(kTailName).empty()) {
      const Fact fact{head, row.FilledCell(kRelation), ReadEntity(row, kTail, kTailName),
                      ReadInterval(row), ReadKind(row)};
      CheckRow(sink(fact));
      if (HasOddSpaces(fact)) odd_spaces.Add(row.position());
      if (fact.tail_kind == TailKind::kEntity) add_name(fact.tail, row.Cell(kTailName));
    }
    add_name(head, row.Cell(kHeadName));
  });
  odd_spaces.Warn("keeping no-break spaces, or spaces at an end, in IDs or relations", observer);
}

// Numbers between spaces or commas, perhaps in brackets and quotes, as a program prints a list.
void ReadNumbers(const TableReader& row, std::vector<float>& values) {
  const std::string_view cell = row.Cell(kVector);
  values.clear();
  for (const absl::string_view number :
       absl::StrSplit(absl::string_view(cell.data(), cell.size()), absl::ByAnyChar(" ,[](){}\""),
                      absl::SkipEmpty())) {
    if (!absl::SimpleAtof(number, &values.emplace_back())) {
      throw RowError("the vector holds ", Quoted({number.data(), number.size()}),
                     ", which is not a number");
    }
  }
  const auto is_inner_comma = [](char a, char b) { return a == ',' && b != ' '; };
  if (!Contains(cell, '.') && Contains(cell, ' ') &&
      std::ranges::adjacent_find(cell, is_inner_comma) != cell.end()) {
    throw RowError("the vector's numbers seem to have decimal commas; write them with points");
  }
}

}  // namespace

void ReadFacts(std::span<const std::string> paths, const FactSink& sink, const Dialect& dialect,
               const Observer& observer, NameColumns names) {
  std::vector<Document> rdf;
  for (const std::string& path : paths) {
    Document document(path, dialect);
    if (document.is_rdf()) {
      document.sample = Sample();  // Files may be many, and it has served.
      rdf.push_back(std::move(document));
    } else {
      ReadFacts(document, sink, dialect, observer, names);
    }
  }
  ReadRdf(rdf, sink, observer);
}

void ReadFacts(const Document& table, const FactSink& sink, const Dialect& dialect,
               const Observer& observer, NameColumns names) {
  ReadFactTable({table, kFactColumns, dialect, observer}, sink, observer, names);
}

void ReadNames(const std::string& path, const NameSink& sink, const Dialect& dialect,
               const Observer& observer) {
  ReadNames(Document(path, dialect), sink, dialect, observer);
}

void ReadNames(const Document& table, const NameSink& sink, const Dialect& dialect,
               const Observer& observer) {
  TableReader row(table, kNameColumns, dialect, observer);
  Tally nameless;
  row.ForEach([&] {
    const std::string_view id = row.FilledCell(kId);
    row.Cell(kName).empty() ? nameless.Add(row.position()) : CheckRow(sink(id, row.Cell(kName)));
  });
  nameless.Warn("skipping rows without a name", observer);
}

void ReadNameVectors(const std::string& path, const VectorSink& sink, const Dialect& dialect,
                     const Observer& observer) {
  const Document document(path, dialect);
  TableReader row(document, kVectorColumns, dialect, observer);
  Tally blank;  // Models give zeros for a name of which they know no word.
  std::vector<float> values;
  row.ForEach([&] {
    ReadNumbers(row, values);
    const bool is_blank = std::ranges::count(values, 0.F) == std::ssize(values);
    is_blank ? blank.Add(row.position()) : CheckRow(sink(row.FilledCell(kOwner), values));
  });
  blank.Warn("skipping rows without a vector, or with only zeros", observer);
}

Result<> CheckMapping(const Mapping& mapping) {
  std::string known;
  for (const Columns columns :
       {Columns(kFactColumns), Columns(kNameColumns), Columns(kVectorColumns), LinkColumns()}) {
    if (Fits(mapping, columns)) return {};
    std::string list;
    for (const Column& column : columns) AppendToList(list, column.name);
    known.append(known.empty() ? "" : "; or ").append(list);
  }
  return Invalid("the names before = must be among ", known);
}

}  // namespace hydrastore::formats
