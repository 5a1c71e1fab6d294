#pragma once

#include "align/memory/profile.h"

namespace hydrastore::align {

// Two names, word by word. Amounts are sums of the words' rarities.
struct WordComparison {
  float shared = 0;         // Words that both have, or nearly, or as an initial.
  float conflict = 0;       // Where each has words that the other lacks, the smaller amount.
  float outer_missing = 0;  // First and last words that only one has: "Li Changchun", "Changchun".
  bool ends_agree = false;  // They differ in one's middle words or qualifier at most.
  bool leading_phrase = false;  // "University of Kenya", "Kenya".
  bool lone_word = false;       // One is a single word, and the other has more.
  bool modified = false;        // "Deputy Minister of Trade of Fiji", "Minister of Trade of Fiji".
  bool ends_conflict = false;   // Both first words, or both last, are their own: relatives.
  bool only_qualifier = false;  // One is matched in its brackets alone: "Police (Kenya)", "Kenya".
  bool qualifiers_differ = false;  // "Blur (album)", "Blur (band)".
  bool numbers_differ = false;     // "Louis XIV", "Louis XV".
};

WordComparison CompareWords(const Name& ours, const Name& theirs);

// If one name is the other's initials, with or without those of its short words, their number.
std::size_t AcronymLetters(const Name& ours, const Name& theirs);

}  // namespace hydrastore::align
