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
  if (letters.cosine < kUnrelated) {
    terms[kNamesUnrelated] = -worth;
    return;
  }

  const WordComparison words = CompareWords(ours, theirs);
  terms[kWordsShared] = worth * 2 * Squash(words.shared);
  // A middle name costs letters that it should not.
  if (words.ends_agree) {
    terms[kEndsAgree] = worth * 3 * (1 - letters.cosine) * std::min(words.shared, 1.F);
  }
  const float earned = EarnedByNames(terms);
  for (const auto& [objection, amount] :
       std::initializer_list<std::pair<Term, float>>{{kOuterWordMissing, words.outer_missing},
                                                     {kLeadingPhrase, words.leading_phrase},
                                                     {kLoneWord, words.lone_word},
                                                     {kWordsConflict, words.conflict},
                                                     {kEndsConflict, words.ends_conflict},
                                                     {kOnlyQualifier, words.only_qualifier},
                                                     {kQualifiersDiffer, words.qualifiers_differ},
                                                     {kNumbersDiffer, words.numbers_differ}}) {
    terms[objection] = -earned * std::min(amount, 1.F);
  }
  // A ministry and its minister share their words for the same reason as their neighbours.
  constexpr float kMostEarned = 5;
  terms[kNamesEchoLinks] = -std::max(terms[kSharedLinks] + terms[kStrongestLink], 0.F) *
                           std::min(earned / kMostEarned, 1.F);
  if (words.outer_missing + words.conflict > 0) terms[kMerelyRelated] = terms[kNamesEchoLinks];
}

}  // namespace

ClosestNames FindClosestNames(const Label& ours, const Label& theirs) {
  ClosestNames best;
  for (const Name& a : ours.names) {
    for (const Name& b : theirs.names) {
      best.acronym = std::max(best.acronym, AcronymLetters(a, b));
      const Overlap letters = Compare(a.trigrams, b.trigrams);
      if (letters.cosine > best.letters.cosine) best = {&a, &b, letters, best.acronym};
    }
  }
  return best;
}

void MeasureNames(const Label& ours, const Label& theirs, float entities, Terms& terms) {
  const ClosestNames names = FindClosestNames(ours, theirs);
  if (names.ours == nullptr) return;
  MeasurePair(*names.ours, *names.theirs, names.letters, terms);
  if (names.acronym == 0) return;
  // One stranger in twenty has each initial, so a large graph has many with all of a few.
  const float rarity = std::log(20.F) * static_cast<float>(names.acronym) - std::log(entities);
  terms[kAcronym] = std::clamp(rarity, 1.F, 7.F);
  std::fill(terms.begin() + kFirstObjection, terms.end(), 0);
}

void MeasureNameVectors(float cosine, Terms& terms) {
  constexpr float kByChance = 0.3F;  // Whitened vectors of unrelated names reach about this.
  const float alike = 3 * (cosine - kByChance) / (1 - kByChance);
  if (alike <= std::max(terms[kNamesAlike], 1.F)) return;
  terms[kBothNamed] = 1;
  terms[kNamesAlike] = alike;
  terms[kNamesUnrelated] = 0;
}

}  // namespace hydrastore::align
