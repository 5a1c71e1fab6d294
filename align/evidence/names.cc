#include "align/evidence/names.h"

#include "align/evidence/overlap.h"
#include "align/evidence/words.h"

namespace hydrastore::align {

namespace {

void MeasurePair(const Name& ours, const Name& theirs, Overlap letters, Terms& terms) {
  constexpr float kUnrelated = 0.1F;
  const float worth = std::min(ours.distinction, theirs.distinction);
  terms[kBothNamed] = worth;
  terms[kNamesAlike] = worth * 3 * letters.cosine;
  terms[kNameContained] = worth * letters.containment;
  terms[kNamesEqual] = ours.folded == theirs.folded ? worth : 0;
  if (letters.cosine < kUnrelated) return;

  // What the words hold against a pair takes back some of what its letters earned.
  const WordComparison words = CompareWords(ours, theirs);
  const float earned = -terms[kNamesAlike];
  terms[kWordsShared] = worth * 2 * Squash(words.shared);
  terms[kWordsConflict] = earned * std::min(words.conflict, 1.F);
  terms[kOuterWordMissing] = earned * std::min(words.outer_missing, 1.F);
  terms[kOnlyQualifier] = words.only_qualifier ? earned : 0;
  terms[kNumbersDiffer] = words.numbers_differ ? earned : 0;
}

}  // namespace

void MeasureNames(const Label& ours, const Label& theirs, Terms& terms) {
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
  if (our_best != nullptr) MeasurePair(*our_best, *their_best, best, terms);
}

}  // namespace hydrastore::align
