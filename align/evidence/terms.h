#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <numeric>

namespace hydrastore::align {

// The log odds of a pair are a weighted sum of these. docs/method.md defines them.
enum Term : std::uint8_t {
#define HYDRASTORE_TERM(name, sign, weight) k##name,
#include "align/evidence/terms.inc"
#undef HYDRASTORE_TERM
  kTermCount,
};

using Terms = std::array<float, kTermCount>;

inline constexpr Terms kBuiltInWeights = {
#define HYDRASTORE_TERM(name, sign, weight) static_cast<float>(weight),
#include "align/evidence/terms.inc"
#undef HYDRASTORE_TERM
};

inline float LogOdds(const Terms& terms) {
  return std::inner_product(terms.begin(), terms.end(), kBuiltInWeights.begin(), 0.F);
}

// What the pair itself adds to the odds that any pair has.
inline float EvidenceAlone(Terms terms) {
  terms[kBias] = terms[kLooseEnds] = terms[kOverlap] = 0;
  return LogOdds(terms);
}

// The terms from here on are objections: signs that a pair only looks alike. Most take back a
// part of what the names earned, and each loses its force where matches often show it.
inline constexpr Term kFirstObjection = kNamesUnrelated;
inline constexpr std::size_t kObjections = kTermCount - kFirstObjection;

inline float EarnedByNames(const Terms& terms) { return terms[kNamesAlike] + terms[kWordsShared]; }

// 1 for a pair without any matched neighbour, and falling to 0 as both get more.
inline float Isolation(const Terms& terms) { return std::exp(-terms[kReach] / 2); }

// Whether the two have anything at all in common: a neighbour or a near one, a date or a part of a
// name.
inline bool AnythingShared(const Terms& terms) {
  return terms[kSharedLinks] + terms[kYearsAlike] + terms[kFineDatesAlike] + terms[kNamesAlike] +
             terms[kAcronym] + terms[kNearLinks] >
         0;
}

// Pieces of evidence of one kind are seldom independent, so their sum has diminishing returns.
inline float Squash(float sum) { return std::copysign(std::log(1 + std::abs(sum)), sum); }

}  // namespace hydrastore::align
