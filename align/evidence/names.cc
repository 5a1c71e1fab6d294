#include "align/evidence/names.h"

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

ClosestNames FindClosestNames(const Label& ours, const Label& theirs) {
  ClosestNames best;
  for (const Name& a : ours.names) {
    for (const Name& b : theirs.names) {
      best.acronym |= IsAcronymPair(a, b);
      const Overlap letters = Compare(a.trigrams, b.trigrams);
      if (letters.cosine > best.letters.cosine) best = {&a, &b, letters, best.acronym};
    }
  }
  return best;
}

void MeasureNames(const Label& ours, const Label& theirs, Terms& terms) {
  const ClosestNames names = FindClosestNames(ours, theirs);
  terms[kAcronym] = names.acronym ? 1 : 0;
  if (names.ours != nullptr) MeasurePair(*names.ours, *names.theirs, names.letters, terms);
}

void MeasureNameVectors(float cosine, Terms& terms) {
  constexpr float kByChance = 0.3F;  // Whitened vectors of unrelated names reach about this.
  const float alike = 3 * (cosine - kByChance) / (1 - kByChance);
  if (alike <= std::max(terms[kNamesAlike], 1.F)) return;
  terms[kBothNamed] = 1;
  terms[kNamesAlike] = alike;
}

}  // namespace hydrastore::align
