#include "align/evidence/words.h"

#include <algorithm>
#include <array>
#include <string_view>

namespace hydrastore::align {
namespace {

constexpr std::size_t kMaxWords = 16;  // Of a name; the rest is left to the trigrams.
constexpr std::size_t kMaxLetters = 24;
constexpr std::size_t kShortWord = 3;

// Such as "of", "for" or "de", but no initial.
bool IsJoint(const Word& word) { return word.length > 1 && word.length <= kShortWord; }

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

// 1 for the same word, 0 for unrelated ones. At a name's end, two letters such as "Co" are no
// joint.
float Likeness(std::string_view a, std::string_view b, bool at_end) {
  constexpr float kInitial = 0.4F;
  constexpr float kLeastAlike = 0.7F;
  if (a == b) return 1;
  if (a.size() > b.size()) std::swap(a, b);
  if (IsNumber(b)) return 0;
  if (a.size() == 1) return a[0] == b[0] ? kInitial : 0;
  const float cut_short = (at_end || a.size() >= kShortWord) && b.starts_with(a) ? kInitial : 0;
  if (b.size() > kMaxLetters || 2 * a.size() < b.size()) return cut_short;
  const float alike =
      2 * static_cast<float>(CommonSubsequence(a, b)) / static_cast<float>(a.size() + b.size());
  return alike < kLeastAlike ? cut_short : alike * alike;
}

using Matched = std::array<float, kMaxWords>;  // The likeness of each word's best partner.

// Pairs a word of one name with a run of the other's words: "UN Assembly", "United Nations
// Assembly".
void MatchInitials(const Name& brief, Matched& brief_matched, const Name& full,
                   Matched& full_matched) {
  constexpr float kInitials = 0.7F;
  const std::size_t full_words = std::min(full.words.size(), kMaxWords);
  for (std::size_t at = 0; at < std::min(brief.words.size(), kMaxWords); ++at) {
    const std::string_view letters = brief.text(brief.words[at]);
    if (letters.size() < 2) continue;
    for (std::size_t first = 0; brief_matched[at] == 0 && first + letters.size() <= full_words;
         ++first) {
      const auto run = std::span(full_matched).subspan(first, letters.size());
      const auto initial = [&](const Word& word) { return full.folded[word.offset]; };
      if (!std::ranges::equal(letters, std::span(full.words).subspan(first, letters.size()), {}, {},
                              initial) ||
          std::ranges::max(run) > 0)
        continue;
      std::ranges::fill(run, brief_matched[at] = kInitials);
    }
  }
}

// What one name has that the other has, or lacks.
struct Tally {
  float shared = 0;
  float outer_missing = 0;
  float inner_missing = 0;
  std::array<float, 2> ends{};  // The likeness of its first word's partner, and of its last's.
  bool leading_phrase = false;
  bool main_matched = false;
  bool qualifier_missing = false;
  bool number_missing = false;
  bool long_word_missing = false;
};

Tally Count(const Name& name, const Matched& matched) {
  Tally tally;
  const std::size_t main_words = std::min(name.main_words, kMaxWords);
  if (main_words > 0) tally.ends = {matched[0], matched[main_words - 1]};
  // What comes before an "of" says what the thing is. Titles and given names have no such word.
  tally.leading_phrase = main_words > 2 && matched[0] == 0 && IsJoint(name.words[1]);
  for (std::size_t at = 0; at < std::min(name.words.size(), kMaxWords); ++at) {
    const Word& word = name.words[at];
    tally.shared += matched[at] * word.rarity;
    if (matched[at] > 0) {
      tally.main_matched |= at < main_words;
      continue;
    }
    tally.number_missing |= word.ordinal > 0 || IsNumber(name.text(word));
    if (at >= main_words) {
      tally.qualifier_missing = true;
    } else {
      tally.long_word_missing |= word.length > kShortWord;
      (at == 0 || at + 1 == main_words ? tally.outer_missing : tally.inner_missing) += word.rarity;
    }
  }
  return tally;
}

bool Abbreviates(const Name& acronym, const Name& full) {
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
      const Word& x = ours.words[a];
      const Word& y = theirs.words[b];
      const bool at_end = a + 1 == ours.main_words && b + 1 == theirs.main_words;
      const float likeness = x.ordinal > 0 && y.ordinal > 0
                                 ? (x.ordinal == y.ordinal ? 1.F : 0.F)
                                 : Likeness(ours.text(x), theirs.text(y), at_end);
      our_matched[a] = std::max(our_matched[a], likeness);
      their_matched[b] = std::max(their_matched[b], likeness);
    }
  }
  MatchInitials(ours, our_matched, theirs, their_matched);
  MatchInitials(theirs, their_matched, ours, our_matched);
  const Tally a = Count(ours, our_matched);
  const Tally b = Count(theirs, their_matched);
  const std::array ends = {a.ends[0], a.ends[1], b.ends[0], b.ends[1]};
  WordComparison words{
      .shared = std::min(a.shared, b.shared),
      .conflict = std::min(a.outer_missing + a.inner_missing, b.outer_missing + b.inner_missing),
      .outer_missing = a.outer_missing + b.outer_missing,
      .leading_phrase = a.leading_phrase || b.leading_phrase,
      .lone_word = (ours.main_words == 1) != (theirs.main_words == 1),
      .ends_conflict = a.ends[0] + b.ends[0] == 0 || a.ends[1] + b.ends[1] == 0,
      .only_qualifier = a.main_matched != b.main_matched,
      .qualifiers_differ = a.qualifier_missing && b.qualifier_missing,
      .numbers_differ = a.number_missing && b.number_missing};
  // So long a name is a description, which one more word makes another thing's.
  constexpr std::size_t kLongName = 4;
  words.modified = words.conflict == 0 && (a.long_word_missing || b.long_word_missing) &&
                   std::min(ours.main_words, theirs.main_words) >= kLongName;
  words.ends_agree = std::ranges::min(ends) == 1 && words.conflict == 0 &&
                     !words.qualifiers_differ && !words.modified;
  return words;
}

std::size_t AcronymLetters(const Name& ours, const Name& theirs) {
  if (Abbreviates(ours, theirs)) return ours.words.front().length;
  return Abbreviates(theirs, ours) ? theirs.words.front().length : 0;
}

}  // namespace hydrastore::align
