#include "tools/formats/table/headerless.h"

#include <algorithm>
#include <cstdlib>
#include <set>
#include <string_view>
#include <utility>

#include "tools/formats/dates.h"
#include "tools/formats/message.h"
#include "tools/formats/text/ascii.h"

namespace hydrastore::formats {
namespace {

using Rows = std::span<const Header>;

constexpr std::size_t kRelation = 1;
constexpr std::size_t kFirstDate = 3;

std::string_view At(const Header& row, std::size_t index) {
  return index < row.size() ? row[index] : std::string_view();
}

std::size_t Count(Rows rows, std::size_t index, auto holds) {
  return std::ranges::count_if(rows, [&](const Header& row) { return holds(At(row, index)); });
}

// A column's name seldom has any of these, and an ID often.
bool LooksLikeId(std::string_view cell) {
  return cell.find_first_of("0123456789/<") != std::string_view::npos;
}

bool IsCapitalised(std::string_view cell) {
  return !cell.empty() && cell[0] >= 'A' && cell[0] <= 'Z';
}

// A short number is likelier a count or a weight than a year.
bool IsDateOrUnknown(std::string_view cell) {
  const Result<DateReading> date = ReadDate(cell);
  return date.ok() && (!date.value().point.known() || std::abs(date.value().point.year()) >= 100);
}

bool HoldsDates(Rows rows, std::size_t index) {
  const std::size_t empty = Count(rows, index, [](std::string_view cell) { return cell.empty(); });
  return 2 * (Count(rows, index, IsDateOrUnknown) - empty) >= rows.size() - empty;
}

std::size_t Distinct(Rows rows, std::size_t index) {
  std::set<std::string_view> cells;
  for (const Header& row : rows) cells.insert(At(row, index));
  return cells.size();
}

bool Recurs(std::string_view cell, Rows rows) {
  return !cell.empty() && std::ranges::any_of(rows, [&](const Header& row) {
    return std::ranges::count(row, cell) > 0;
  });
}

bool StandsOutAmongIds(const Header& first, Rows others, std::size_t index) {
  return !others.empty() && Count(others, index, LooksLikeId) == others.size() &&
         !LooksLikeId(first[index]);
}

bool DiffersInCase(const Header& first, Rows others, std::size_t index) {
  const auto is_alike = [&](std::string_view cell) {
    return IsCapitalised(cell) == IsCapitalised(first[index]);
  };
  return !others.empty() && Count(others, index, is_alike) == 0;
}

}  // namespace

bool StartsWithHeader(Rows rows, Columns columns) {
  const Header& first = rows.front();
  const Rows others = rows.subspan(1);
  bool stands_out = !others.empty() && HasKnownNames(first, columns);
  for (std::size_t index = 0; index < first.size(); ++index) {
    const std::string& cell = first[index];
    if (cell.empty()) continue;
    const auto is_same = [&](std::string_view other) { return other == cell; };
    // Joined files repeat a header, so a cell counts as data only if it recurs in other company.
    const bool recurs =
        std::cmp_greater(Count(others, index, is_same), std::ranges::count(others, first));
    if (recurs || IsNumber(cell) || ReadDate(cell).ok()) return false;
    stands_out |= StandsOutAmongIds(first, others, index) || DiffersInCase(first, others, index);
  }
  return stands_out;
}

std::optional<Guess> GuessHeader(Rows rows, Columns columns) {
  Guess guess;
  for (const Column& column : columns) {
    if (column.presence == Presence::kRequired) guess.header.emplace_back(column.name);
  }
  const std::size_t required = guess.header.size();
  const Header& first = rows.front();
  const Rows others = rows.subspan(1);
  const std::size_t width = std::ranges::max(rows, {}, &Header::size).size();
  const bool of_facts = std::ranges::count(columns, "date", &Column::name) > 0;
  if (first.size() < required) return std::nullopt;
  if (HasKnownNames(first, columns)) return std::nullopt;

  bool stands_out = false;
  bool differs_in_case = false;
  for (std::size_t index = 0; index < required; ++index) {
    stands_out |= StandsOutAmongIds(first, others, index);
    differs_in_case |= DiffersInCase(first, others, index);
    guess.is_sure |= of_facts ? Recurs(first[index], others) : LooksLikeId(first[index]);
  }
  stands_out |= differs_in_case && !guess.is_sure;
  if (!of_facts) {
    const auto is_wider = [&](const Header& row) { return !At(row, required).empty(); };
    return stands_out || is_wider(first) ? std::nullopt : std::optional(guess);
  }

  if (width > kFirstDate) {
    const std::string_view date = At(first, kFirstDate);
    if (!HoldsDates(rows, kFirstDate) || !ReadDate(date).ok()) return std::nullopt;
    guess.is_sure |= !date.empty();
    const bool has_end = width > kFirstDate + 1 && HoldsDates(rows, kFirstDate + 1);
    guess.header.emplace_back(has_end ? "start" : "date");
    if (has_end) guess.header.emplace_back("end");
  }
  while (guess.header.size() < width) guess.header.push_back(Cat(guess.header.size() + 1));

  // Relations repeat. If the second column does not, it is something else.
  const bool repeats = 2 * Distinct(others, kRelation) <= others.size();
  if (others.size() >= 100 && !repeats) return std::nullopt;
  if (!guess.is_sure && (stands_out || (repeats && !others.empty()))) return std::nullopt;
  return guess;
}

}  // namespace hydrastore::formats
