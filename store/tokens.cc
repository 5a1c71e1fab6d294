#include "store/tokens.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <array>
#include <string>

namespace hydrastore::store {
namespace {

std::uint64_t Bits(Date date) { return static_cast<std::uint64_t>(date.bits()); }

std::uint64_t SpanHash(Date start, Date end) {
  const std::array ends = {start.bits(), end.bits()};
  return XXH3_64bits(ends.data(), sizeof ends);
}

// One source gives an event a start alone, and another the same year at both ends.
Date EndYear(Date start, Date end) { return end.Year() == start.Year() ? Date() : end.Year(); }

}  // namespace

std::uint64_t StableHash(std::string_view text) { return XXH3_64bits(text.data(), text.size()); }

Token YearSpanToken(Date start, Date end) {
  return {kYearSpans, SpanHash(start, EndYear(start, end))};
}

void AddTimeTokens(Date start, Date end, std::vector<Token>& tokens) {
  if (!start.known() && !end.known()) return;
  start = start.Unpadded();
  end = end.Unpadded();
  // A bare year's lowest bit is free to tell an end from a start.
  if (start.known()) tokens.emplace_back(kYears, Bits(start.Year()));
  if (const Date year = EndYear(start, end); year.known())
    tokens.emplace_back(kYears, Bits(year) | 1U);
  for (const Date date : {start, end == start ? Date() : end}) {
    if (date.month() != 0) tokens.emplace_back(kMonths, Bits(date.Month()));
    if (date.day() != 0) tokens.emplace_back(kDays, Bits(date));
  }
  tokens.push_back(YearSpanToken(start.Year(), end.Year()));
  if (start != end && (start.month() != 0 || end.month() != 0)) {
    tokens.emplace_back(kExactSpans, SpanHash(start, end));
  }
}

std::vector<std::string_view> Words(std::string_view folded_name) {
  std::vector<std::string_view> words;
  while (!folded_name.empty()) {
    words.push_back(folded_name.substr(0, folded_name.find_first_of(" (")));
    folded_name.remove_prefix(std::min(folded_name.size(), words.back().size() + 1));
  }
  return words;
}

void AddNameTokens(std::string_view folded_name, std::vector<Token>& tokens) {
  std::string spaced = ' ' + std::string(folded_name) + ' ';
  std::ranges::replace(spaced, '(', ' ');
  std::uint64_t window = 0;
  for (std::size_t at = 0; at < spaced.size(); ++at) {
    window = (window << 8U | static_cast<std::uint8_t>(spaced[at])) & 0xFFFFFFU;
    if (at >= 2) tokens.emplace_back(kTrigrams, window);
  }
  std::string initials;  // So that a name is found by its acronym.
  for (const std::string_view word : Words(folded_name)) {
    tokens.push_back(WordToken(word));
    if (word.size() > 3) initials += word[0];
  }
  if (initials.size() >= 3) tokens.push_back(WordToken(initials));
  tokens.push_back(WholeNameToken(folded_name));
}

Key PostingsKey(GraphId graph, Token token) { return Key(FamilyOf(token), graph, token.bits()); }

Token TokenOfKey(std::string_view key) {
  return Token(NumberAt<std::uint64_t>(key, sizeof(GraphId)));
}

}  // namespace hydrastore::store
