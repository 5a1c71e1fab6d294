#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>
#include <string_view>
#include <vector>

#include "store/key.h"

// The keys under which an entity is indexed, and by which it is compared.
namespace hydrastore::store {

enum Channel : std::uint8_t {
  kYears,       // The year of an interval's start, or of its end.
  kMonths,      // Either end's month.
  kDays,        // Either end's day.
  kYearSpans,   // Both years together.
  kExactSpans,  // Both ends together, where they differ and one is finer than a year.
  kTrigrams,    // Three letters of a name.
  kWords,       // A word of a name, or the whole name.
};
inline constexpr std::size_t kTimeChannelCount = kExactSpans + 1;

// A channel and a value in one word, since loading a graph is mostly sorting these.
class Token {
 public:
  Token() = default;
  explicit Token(std::uint64_t bits) : bits_(bits) {}
  Token(Channel channel, std::uint64_t value)
      : bits_(std::uint64_t{channel} << kValueBits | (value & kValueMask)) {}

  [[nodiscard]] Channel channel() const { return static_cast<Channel>(bits_ >> kValueBits); }
  [[nodiscard]] std::uint64_t bits() const { return bits_; }
  // Only its high bits are well mixed.
  [[nodiscard]] std::uint64_t hash() const { return bits_ * 0x9E3779B97F4A7C15U; }

  auto operator<=>(const Token&) const = default;

 private:
  static constexpr unsigned kValueBits = 60;
  static constexpr std::uint64_t kValueMask = (std::uint64_t{1} << kValueBits) - 1;
  std::uint64_t bits_ = 0;
};

// A hash that is the same in every process and version.
std::uint64_t StableHash(std::string_view text);

void AddTimeTokens(Date start, Date end, std::vector<Token>& tokens);
void AddNameTokens(std::string_view folded_name, std::vector<Token>& tokens);

// Of an interval that starts and ends in these bare years, either of which may be unknown.
Token YearSpanToken(Date start, Date end);

inline Token WordToken(std::string_view word) { return {kWords, StableHash(word)}; }

// Its holders are the namesakes. It is kept apart from a word of the same letters.
inline Token WholeNameToken(std::string_view folded_name) {
  return {kWords, ~StableHash(folded_name)};
}

// The words of a folded name, its qualifier's among them.
std::vector<std::string_view> Words(std::string_view folded_name);

// Sorts `tokens`, and calls `visit(token, count)` for each distinct one.
template <typename Visit>
void CountTokens(std::vector<Token>& tokens, Visit visit) {
  std::ranges::sort(tokens, {}, &Token::bits);
  for (auto first = tokens.begin(); first != tokens.end();) {
    const auto last = std::find_if(first, tokens.end(), [&](Token next) { return next != *first; });
    visit(*first, static_cast<std::int32_t>(last - first));
    first = last;
  }
}

// Those of the first channels, and then that of the rest.
inline constexpr std::array kTokenFamilies = {Family::kYears, Family::kMonths, Family::kDays,
                                              Family::kPostings};
inline Family FamilyOf(Token token) {
  return kTokenFamilies[std::min(token.channel(), kYearSpans)];
}

// The paged set of the graph's entities that have the token.
Key PostingsKey(GraphId graph, Token token);
Token TokenOfKey(std::string_view key);

}  // namespace hydrastore::store
