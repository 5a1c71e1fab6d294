#include "tools/formats/table/shape.h"

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

#include "tools/formats/table/headerless.h"
#include "tools/formats/table/splitter.h"
#include "tools/formats/text/ascii.h"

namespace hydrastore::formats {
namespace {

constexpr std::size_t kMaxLinesAboveHeader = 100;

// In the order that breaks a tie. Commas are likelier to be part of a text than the others.
std::string_view Delimiters(const Document& document, std::size_t required) {
  if (document.syntax == Syntax::kTsv) return "\t";
  const bool is_csv = Lower(UnpackedName(document.input.name())).ends_with(".csv");
  if (required == 1) return is_csv || document.syntax == Syntax::kCsv ? ",;\t" : "\t,;";
  return document.syntax == Syntax::kCsv ? ";,|" : "\t;,|";
}

// Between tabs a quote is an ordinary character, unless a row such as the header is all in quotes.
bool IsQuoting(char delimiter, std::string_view line) {
  if (delimiter != '\t') return true;
  Cells cells;
  Splitter('\t', false).Split(line, cells);
  return std::ranges::all_of(cells, [](std::string_view cell) {
    return cell.empty() || (cell.size() > 1 && cell.starts_with('"') && cell.ends_with('"'));
  });
}

Header Cut(Splitter& splitter, std::string_view line) {
  Cells cells;
  splitter.Split(line, cells);
  return {cells.begin(), cells.end()};
}

void TrimEnd(Header& row) {
  while (!row.empty() && row.back().empty()) row.pop_back();
}

std::size_t Filled(const Header& row) { return row.size() - std::ranges::count(row, ""); }

std::optional<Shape> FindHeader(const Sample& sample, std::string_view delimiters, Columns columns,
                                std::span<const Mapping> mappings) {
  for (const Line& line : std::span(sample).first(std::min(sample.size(), kMaxLinesAboveHeader))) {
    for (const char delimiter : delimiters) {
      Shape shape{delimiter, IsQuoting(delimiter, line.text)};
      Splitter splitter(delimiter, shape.quoting);
      shape.header = Cut(splitter, line.text);
      TrimEnd(shape.header);
      if (!Bind(shape.header, columns, mappings).ok()) continue;
      shape.header_line = line;
      return shape;
    }
  }
  return std::nullopt;
}

// Cuts the sample at the delimiter that gives most of its rows `required` cells.
std::pair<Shape, std::vector<Header>> CutSample(const Sample& sample, std::string_view delimiters,
                                                std::size_t required) {
  std::pair<Shape, std::vector<Header>> best;
  std::pair<std::ptrdiff_t, std::ptrdiff_t> best_score{-1, -1};
  for (const char delimiter : delimiters) {
    const Shape shape{delimiter, IsQuoting(delimiter, sample.front().text)};
    Splitter splitter(delimiter, shape.quoting);
    std::vector<Header> rows;
    for (const Line& line : sample) rows.push_back(Cut(splitter, line.text));
    const auto having = [&](std::size_t cells) {
      return std::ranges::count_if(rows, [&](const Header& row) { return row.size() >= cells; });
    };
    const std::pair score(having(required), required == 1 ? 0 : having(2));
    if (score <= best_score) continue;
    best_score = score;
    best = {shape, std::move(rows)};
  }
  return best;
}

// The highest column that the mappings give by number, or 0; nothing if they give one by name.
std::optional<std::size_t> HighestNumber(std::span<const Mapping> mappings) {
  std::size_t highest = 0;
  for (const Mapping& mapping : mappings) {
    for (const auto& [column, source, is_constant] : mapping) {
      if (is_constant) continue;
      if (!IsNumber(source) || source.size() > 5) return std::nullopt;
      highest = std::max(highest, std::stoul(source));
    }
  }
  return highest;
}

}  // namespace

Shape FindShape(const Document& document, Columns columns, std::span<const Mapping> mappings) {
  const Sample& sample = document.sample;
  const std::string& name = document.input.name();
  if (sample.empty()) throw std::runtime_error(name + ": the file is empty");
  const auto required =
      static_cast<std::size_t>(std::ranges::count(columns, Presence::kRequired, &Column::presence));
  const std::string_view delimiters = Delimiters(document, required);
  const std::optional<std::size_t> highest = HighestNumber(mappings);
  const bool by_number = highest.value_or(0) > 0;
  if (!by_number) {
    if (auto shape = FindHeader(sample, delimiters, columns, mappings)) return *std::move(shape);
  }

  auto [shape, rows] =
      CutSample(sample, delimiters, by_number ? std::min(*highest, required) : required);
  // Any title is passed over, so that a message lists the right row.
  auto first = std::ranges::find_if(rows, [&](auto& row) { return Filled(row) >= required; });
  if (first == rows.end()) first = rows.begin();
  const Line& line = sample[first - rows.begin()];
  const auto fail = [&](std::string_view cause) {
    return std::runtime_error(Cat(name, ':', line.number, ": ", cause));
  };
  const std::string& start = sample.front().text;
  if (Contains(start, '\0') || start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) {
    throw fail(Cat(kNotUtf8, "; a workbook or an archive must first be saved as CSV or unpacked"));
  }
  if (by_number) {
    if (StartsWithHeader({first, rows.end()}, columns)) {
      throw fail(
          "this row seems to be a header, but --columns with numbers alone is for a file "
          "without one; name the columns or, if the row is data, put a header above it");
    }
    std::ranges::for_each(rows, TrimEnd);
    const std::size_t width = std::ranges::max(rows, {}, &Header::size).size();
    while (shape.header.size() < std::max(width, *highest)) {
      shape.header.push_back(Cat(shape.header.size() + 1));
    }
    return shape;
  }
  const std::optional<Guess> guess =
      highest ? GuessHeader({first, rows.end()}, columns) : std::nullopt;
  if (!guess) {
    const Result<Binding> refusal = Bind(*first, columns, mappings);
    throw fail(!IsUtf8(line.text) ? kNotUtf8
               : refusal.ok()     ? MappingAdvice(*first, columns)
                                  : refusal.error().message);
  }
  shape.header = guess->header;
  if (!guess->is_sure) {
    shape.warning = Cat("taking the first row for data, as it names no known column: ",
                        MappingAdvice(*first, columns));
  }
  return shape;
}

}  // namespace hydrastore::formats
