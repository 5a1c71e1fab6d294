#include "align/evidence/names.h"

#include "align/evidence/overlap.h"
#include "align/evidence/words.h"

namespace hydrastore::align {

void MeasureNames(const Label& ours, const Label& theirs, Terms& terms) {
  constexpr float kUnrelated = 0.1F;
  const Name* our_best = nullptr;
  const Name* their_best = nullptr;
  Overlap best{.cosine = -1};
  for (const Name& a : ours.names) {
    for (const Name& b : theirs.names) {
      if (IsAcronymPair(a, b)) terms[kAcronym] = 1;
      if (const Overlap overlap = Compare(a.trigrams, b.trigrams); overlap.cosine > best.cosine) {
        best = overlap;
        our_best = &a;
        their_best = &b;
      }
    }
  }
  if (our_best == nullptr) return;
  terms[kBothNamed] = 1;
  terms[kNamesAlike] = 3 * best.cosine;
  terms[kNameContained] = best.containment;
  terms[kNamesEqual] = our_best->folded == their_best->folded ? 1 : 0;
  if (best.cosine < kUnrelated) return;

  // What the words hold against a pair takes back some of what its letters earned, and no more.
  const WordComparison words = CompareWords(*our_best, *their_best);
  const float earned = -3 * best.cosine;
  terms[kWordsShared] = 2 * Squash(words.shared);
  terms[kWordsConflict] = earned * std::min(words.conflict, 1.F);
  terms[kOuterWordMissing] = earned * std::min(words.outer_missing, 1.F);
  terms[kOnlyQualifier] = words.only_qualifier ? earned : 0;
  terms[kNumbersDiffer] = words.numbers_differ ? earned : 0;
}

}  // namespace hydrastore::align
