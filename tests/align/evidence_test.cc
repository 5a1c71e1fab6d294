#include <gtest/gtest.h>

#include <iterator>
#include <random>
#include <set>

#include "align/evidence/time_agreement.h"
#include "align/evidence/words.h"
#include "align/intersect.h"
#include "store/names.h"

namespace hydrastore::align {
namespace {

// A name whose words are all as rare as can be.
Name Named(const char* text) {
  return Name(store::FoldName(text), [](std::string_view /*word*/) { return 1.F; });
}

WordComparison Words(const char* ours, const char* theirs) {
  return CompareWords(Named(ours), Named(theirs));
}

TEST(TimeAgreement, IsAtTheCoarserPrecision) {
  const Date day(1952, 3, 11);
  const std::pair<Date, DateAgreement> cases[] = {{day, kSameDay},
                                                  {Date(1952, 3, 12), kOtherDay},
                                                  {Date(1952, 3), kSameMonth},
                                                  {Date(1952, 4), kOtherMonth},
                                                  {Date(1952), kSameYear},
                                                  {Date(1953), kNextYear},
                                                  {Date(1949), kFewYearsApart},
                                                  {Date(-1952), kYearsApart},
                                                  {Date(), kOneKnown}};
  for (const auto& [other, agreement] : cases) {
    EXPECT_EQ(Agree(day, other), agreement);
    EXPECT_EQ(Agree(other, day), agreement);
  }
  EXPECT_EQ(Agree(Date(), Date()), kNeitherKnown);
}

TEST(TimeAgreement, FindsOneEventAmongThousandsInBoundedWork) {
  std::vector<Fact> many(3000);
  for (int year = 0; year < 3000; ++year) many[year] = {0, 0, Date(year), Date(year)};
  const Fact one{0, 0, Date(1952), Date(1952)};
  int pairs = 0;
  bool found = false;
  PairFacts({&one, 1}, many, [&](const Fact& a, const Fact& b) { found |= a == b; });
  PairFacts(many, many, [&](const Fact& /*a*/, const Fact& /*b*/) { ++pairs; });
  EXPECT_TRUE(found);
  EXPECT_LE(pairs, 48);
}

TEST(Words, OrdinalsAndALastWordCutShortAreNoConflict) {
  EXPECT_EQ(Words("Third Foot", "3rd Foot").conflict, 0);
  EXPECT_EQ(Words("Tarsk Mining Co.", "Tarsk Mining Company").conflict, 0);
  EXPECT_TRUE(Words("Third Foot", "Fourth Foot").numbers_differ);
}

TEST(Words, AWordAddedToALongNameIsAModifier) {
  EXPECT_TRUE(Words("Omm women's national rowing team", "Omm national rowing team").modified);
  EXPECT_FALSE(Words("Ilse Maren Thorne", "Ilse Thorne").modified);
}

TEST(Words, AMiddleNameOrAnInitialIsNoConflict) {
  for (const char* other : {"Ilse Maren Thorne", "I. Thorne", "Thorne, Ilse", "Ilsa Thorne"}) {
    const WordComparison words = Words("Ilse Thorne", other);
    EXPECT_GT(words.shared, 1) << other;
    EXPECT_EQ(words.conflict + words.outer_missing, 0) << other;
  }
}

TEST(Words, NorIsAWordCutShortOrInitialsForSeveral) {
  for (const char* other : {"UH Pilots Corporation", "United Harbour Pilots Corp"}) {
    const WordComparison words = Words("United Harbour Pilots Corporation", other);
    EXPECT_EQ(words.conflict + words.outer_missing, 0) << other;
  }
}

TEST(Words, TellLookAlikesApart) {
  EXPECT_EQ(Words("Ilse Thorne", "Bram Thorne").conflict, 1);
  EXPECT_EQ(Words("University of Ambria", "Ambria").outer_missing, 1);
  EXPECT_TRUE(Words("Speaker of the Ambrian Senate", "Ambrian Senate").leading_phrase);
  EXPECT_FALSE(Words("Queen Ilse of Ambria", "Ilse of Ambria").leading_phrase);
  EXPECT_TRUE(Words("Police (Ambria)", "Ambria").only_qualifier);
  EXPECT_FALSE(Words("Ambria (country)", "Ambria").only_qualifier);
  EXPECT_TRUE(Words("Otto XIV", "Otto XV").numbers_differ);
  EXPECT_FALSE(Words("Otto XIV", "Otto").numbers_differ);
}

TEST(Words, AnAcronymMaySkipShortWordsOnly) {
  EXPECT_EQ(AcronymLetters(Named("UHP"), Named("Union of Harbour Pilots")), 3U);
  EXPECT_EQ(AcronymLetters(Named("Union of Harbour Pilots"), Named("UOHP")), 4U);
  EXPECT_EQ(AcronymLetters(Named("UHP"), Named("Union of Northern Harbour Pilots")), 0U);
}

TEST(Intersect, AgreesWithThePlainWayAtAnySkew) {
  std::mt19937 random(3);
  const auto sample = [&](int count) {
    std::set<unsigned> values;
    while (count-- > 0) values.insert(static_cast<unsigned>(random() % 2000));
    return std::vector(values.begin(), values.end());
  };
  for (const int left : {0, 3, 40, 1500}) {
    for (const int right : {0, 3, 40, 1500}) {
      const auto a = sample(left);
      const auto b = sample(right);
      std::vector<unsigned> expected;
      std::ranges::set_intersection(a, b, std::back_inserter(expected));
      std::vector<unsigned> found;
      Intersect<unsigned>(a, b, std::identity{},
                          [&](unsigned x, unsigned /*y*/) { found.push_back(x); });
      EXPECT_EQ(found, expected);
    }
  }
}

}  // namespace
}  // namespace hydrastore::align
