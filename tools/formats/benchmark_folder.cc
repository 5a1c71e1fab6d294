#include "tools/formats/benchmark_folder.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "tools/formats/table/table_reader.h"
#include "tools/formats/text/ascii.h"

namespace hydrastore::formats {
namespace {

using Labels = std::unordered_map<std::string, std::string>;

// One mapping serves each kind of file: a reader takes the one that fits its columns.
enum LabelColumn : std::size_t { kNumber, kLabel };
const std::vector<Column> kLabelColumns = {{"number"}, {"label", Presence::kOptional}};
const Mapping kLabelMapping = {{"number", "1"}, {"label", "2"}};

enum TripleColumn : std::size_t { kHead, kRelation, kTail, kStart, kEnd };
const std::vector<Column> kTripleColumns = {
    {"head"}, {"relation"}, {"tail"}, {"start", Presence::kOptional}, {"end", Presence::kOptional}};
const Mapping kTripleMapping = {
    {"head", "1"}, {"relation", "2"}, {"tail", "3"}, {"start", "4"}, {"end", "5"}};

std::string Numbered(std::string_view name, BenchmarkFolder::Side side) {
  return Cat(name, '_', static_cast<std::size_t>(side) + 1);
}

// Without a list, the number itself serves: as a code, it is no evidence.
std::string_view LabelOf(const Labels& labels, std::string_view number, std::string_view list) {
  if (labels.empty()) return number;
  const auto found = labels.find(std::string(number));
  if (found == labels.end()) throw RowError(Quoted(number), " is not in ", list);
  return found->second;
}

// Two entities with one label must stay two.
void TellApart(Labels& labels) {
  std::unordered_map<std::string, int> uses;
  for (const auto& [number, label] : labels) ++uses[label];
  for (auto& [number, label] : labels) {
    if (uses[label] > 1) label += Cat(" #", number);
  }
}

struct TimeCells {
  bool are_numbers = true;  // Some folders have a time_id, but the dates themselves in the triples.
  bool have_ends = false;
};

TimeCells LookAtTimes(const Sample& sample, const Labels& times) {
  TimeCells seen{.are_numbers = !times.empty()};
  Splitter splitter('\t', false);
  Cells cells;
  std::size_t count = 0;
  std::size_t listed = 0;
  for (const Line& line : sample) {
    splitter.Split(line.text, cells);
    seen.have_ends |= cells.size() > kEnd;
    DropEmptyEnd(cells);
    for (std::size_t at = kStart; at < std::min(cells.size(), kEnd + 1); ++at, ++count) {
      listed += times.count(std::string(cells[at]));
    }
  }
  seen.are_numbers &= 10 * listed >= 9 * count;
  return seen;
}

}  // namespace

BenchmarkFolder::BenchmarkFolder(std::filesystem::path folder, const Dialect& dialect,
                                 const Observer& observer)
    : folder_(std::move(folder)),
      dialect_{Syntax::kTsv, dialect.encoding, dialect.dates, {kLabelMapping, kTripleMapping}},
      observer_(observer) {
  if (!Find("triples_1") || !Find("triples_2")) {
    throw std::runtime_error(folder_.string() +
                             " is not a benchmark folder, which holds triples_1 and triples_2");
  }
  for (const Side side : {kSource, kTarget}) {
    entities_[side] = ReadLabels(Numbered("ent_ids", side));
    TellApart(entities_[side]);
  }
}

void BenchmarkFolder::ReadFacts(Side side, const FactSink& sink) const {
  const std::string entity_list = Numbered("ent_ids", side);
  const std::string relation_list = Numbered("rel_ids", side);
  Labels relations = ReadLabels(relation_list);
  TellApart(relations);
  const Labels times = ReadLabels("time_id");
  const Document document(*Find(Numbered("triples", side)), dialect_);
  const TimeCells cells = LookAtTimes(document.sample, times);
  TableReader row(document, kTripleColumns, dialect_, observer_);
  DateColumn listed_dates(dialect_.dates, [&](const auto& take) {
    for (const auto& [number, date] : times) take(date);
  });
  const auto time = [&](TripleColumn column) {
    if (!cells.are_numbers || row.Cell(column).empty()) return row.Date(column);
    const auto date = listed_dates.Read(LabelOf(times, row.Cell(column), "time_id"));
    CheckRow(date);
    return date.value().point;
  };
  row.ForEach([&] {
    CheckRow(sink({LabelOf(entities_[side], row.FilledCell(kHead), entity_list),
                   LabelOf(relations, row.FilledCell(kRelation), relation_list),
                   LabelOf(entities_[side], row.FilledCell(kTail), entity_list),
                   {time(kStart), time(cells.have_ends ? kEnd : kStart)}}));
  });
}

std::optional<std::string> BenchmarkFolder::seeds() const {
  return Find("sup_pairs") ? Find("sup_pairs") : Find("sup_ent_ids");
}

std::optional<std::string> BenchmarkFolder::test_links() const {
  return Find("ref_pairs") ? Find("ref_pairs") : Find("ref_ent_ids");
}

std::vector<Link> BenchmarkFolder::ReadLinks(const std::string& path) const {
  const std::vector<Column> columns = {{"source"}, {"target"}};
  const Dialect dialect{.encoding = dialect_.encoding};
  const Document document(path, dialect);
  std::vector<Link> links;
  if (document.sample.empty()) return links;
  TableReader row(document, columns, dialect, observer_);
  const auto id = [&](Side side) {
    return std::string(LabelOf(entities_[side], row.FilledCell(side), Numbered("ent_ids", side)));
  };
  row.ForEach([&] { links.push_back({id(kSource), id(kTarget)}); });
  return links;
}

std::optional<std::string> BenchmarkFolder::Find(const std::string& name) const {
  for (const char* extension : {"", ".gz", ".zst"}) {
    std::filesystem::path path = folder_ / (name + extension);
    if (std::filesystem::exists(path)) return path;
  }
  return std::nullopt;
}

BenchmarkFolder::Labels BenchmarkFolder::ReadLabels(const std::string& name) const {
  Labels labels;
  const auto path = Find(name);
  if (!path) return labels;
  const Document document(*path, dialect_);
  TableReader row(document, kLabelColumns, dialect_, observer_);
  row.ForEach([&] {
    const std::string_view number = row.FilledCell(kNumber);
    if (!IsNumber(number)) throw RowError(Quoted(number), " is not a number");
    labels.emplace(number, row.Cell(kLabel).empty() ? number : row.Cell(kLabel));
  });
  return labels;
}

}  // namespace hydrastore::formats
