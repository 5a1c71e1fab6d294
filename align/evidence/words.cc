#include "align/evidence/words.h"

#include <algorithm>
#include <array>
#include <string_view>

namespace hydrastore::align {
namespace {

constexpr std::size_t kMaxWords = 16;  // Of a name; the rest is left to the trigrams.
constexpr std::size_t kMaxLetters = 24;

bool IsNumber(std::string_view word) {
  return word.find_first_of("0123456789") != std::string_view::npos ||
         word.find_first_not_of("ivx") == std::string_view::npos;
}

std::size_t CommonSubsequence(std::string_view a, std::string_view b) {
  std::array<std::uint8_t, kMaxLetters + 1> row{};
  for (const char letter : a) {
    std::uint8_t diagonal = 0;
    for (std::size_t at = 0; at < b.size(); ++at) {
      const std::uint8_t above = row[at + 1];
      row[at + 1] = letter == b[at] ? diagonal + 1 : std::max(above, row[at]);
      diagonal = above;
    }
  }
  return row[b.size()];
}

// 1 for the same word, 0 for unrelated ones.
float Likeness(std::string_view a, std::string_view b) {
  constexpr float kInitial = 0.4F;
  constexpr float kLeastAlike = 0.7F;
  if (a == b) return 1;
  if (a.size() > b.size()) std::swap(a, b);
  if (IsNumber(b)) return 0;
  if (a.size() == 1) return a[0] == b[0] ? kInitial : 0;
  if (b.size() > kMaxLetters || 2 * a.size() < b.size()) return 0;
  const float alike =
      2 * static_cast<float>(CommonSubsequence(a, b)) / static_cast<float>(a.size() + b.size());
  return alike < kLeastAlike ? 0 : alike * alike;
}

using Matched = std::array<float, kMaxWords>;  // The likeness of each word's best partner.

struct Tally {
  float shared = 0;
  float outer_missing = 0;
  float inner_missing = 0;
  bool main_matched = false;
  bool number_missing = false;
};

Tally Count(const Name& name, const Matched& matched) {
  Tally tally;
  for (std::size_t at = 0; at < std::min(name.words.size(), kMaxWords); ++at) {
    const Word& word = name.words[at];
    tally.shared += matched[at] * word.rarity;
    if (matched[at] > 0) {
      tally.main_matched |= at < name.main_words;
    } else if (at < name.main_words) {
      (at == 0 || at + 1 == name.main_words ? tally.outer_missing : tally.inner_missing) +=
          word.rarity;
      tally.number_missing |= IsNumber(name.text(word));
    }
  }
  return tally;
}

bool Abbreviates(const Name& acronym, const Name& full) {
  constexpr std::size_t kShortWord = 3;
  if (acronym.main_words != 1 || full.main_words < 3) return false;
  std::string_view letters = acronym.text(acronym.words.front());
  if (letters.size() < 3) return false;
  for (const Word& word : std::span(full.words).first(full.main_words)) {
    if (letters.starts_with(full.folded[word.offset])) {
      letters.remove_prefix(1);
    } else if (word.length > kShortWord) {
      return false;
    }
  }
  return letters.empty();
}

}  // namespace

WordComparison CompareWords(const Name& ours, const Name& theirs) {
  Matched our_matched{};
  Matched their_matched{};
  for (std::size_t a = 0; a < std::min(ours.words.size(), kMaxWords); ++a) {
    for (std::size_t b = 0; b < std::min(theirs.words.size(), kMaxWords); ++b) {
      const float likeness = Likeness(ours.text(ours.words[a]), theirs.text(theirs.words[b]));
      our_matched[a] = std::max(our_matched[a], likeness);
      their_matched[b] = std::max(their_matched[b], likeness);
    }
  }
  const Tally a = Count(ours, our_matched);
  const Tally b = Count(theirs, their_matched);
  return {
      .shared = std::min(a.shared, b.shared),
      .conflict = std::min(a.outer_missing + a.inner_missing, b.outer_missing + b.inner_missing),
      .outer_missing = a.outer_missing + b.outer_missing,
      .only_qualifier = a.main_matched != b.main_matched,
      .numbers_differ = a.number_missing && b.number_missing};
}

bool IsAcronymPair(const Name& ours, const Name& theirs) {
  return Abbreviates(ours, theirs) || Abbreviates(theirs, ours);
}

}  // namespace hydrastore::align
