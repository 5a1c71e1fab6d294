#include "align/evidence/names.h"

#include "align/evidence/words.h"

namespace hydrastore::align {

namespace {

// A ministry and its minister share their words for the same reason as their neighbours.
float Echo(const Terms& terms) {
  constexpr float kMostEarned = 5;
  return -std::max(terms[kSharedLinks] + terms[kStrongestLink], 0.F) *
         std::min(EarnedByNames(terms) / kMostEarned, 1.F);
}

void MeasurePair(const Name& ours, const Name& theirs, Overlap letters, Terms& terms) {
  constexpr float kUnrelated = 0.1F;
  const float worth = std::min(ours.distinction, theirs.distinction);
  terms[kBothNamed] = worth;
  terms[kNamesAlike] = worth * 3 * letters.cosine;
  terms[kNameContained] = worth * letters.containment;
  terms[kNamesEqual] = ours.folded == theirs.folded ? worth : 0;
  if (letters.cosine < kUnrelated) {
    terms[kNamesUnrelated] = terms[kColleagues] = -worth;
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
                                                     {kModifierAdded, words.modified},
                                                     {kWordsConflict, words.conflict},
                                                     {kEndsConflict, words.ends_conflict},
                                                     {kOnlyQualifier, words.only_qualifier},
                                                     {kQualifiersDiffer, words.qualifiers_differ},
                                                     {kNumbersDiffer, words.numbers_differ}}) {
    terms[objection] = -earned * std::min(amount, 1.F);
  }
  if (words.ends_conflict) terms[kColleagues] = -worth;
  terms[kNamesEchoLinks] = Echo(terms);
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
  // The whitened vectors of a city and its country, which are merely related, reach about this.
  constexpr float kRelated = 0.55F;
  const float sameness = (cosine - kRelated) / (1 - kRelated);
  if (3 * sameness <= terms[kNamesAlike]) return;
  const bool letters_differ = terms[kNamesUnrelated] < 0 || terms[kMerelyRelated] < 0;
  terms[kBothNamed] = 1;
  terms[kNamesAlike] = 3 * sameness;
  for (const Term term : {kNamesUnrelated, kColleagues})
    terms[term] *= std::max(0.F, 1 - 2 * sameness);
  terms[kNamesEchoLinks] = Echo(terms);
  if (letters_differ) terms[kMerelyRelated] = terms[kNamesEchoLinks];
}

}  // namespace hydrastore::align
