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

// Whether the two have anything at all in common: a neighbour, a date or a part of a name.
inline bool AnythingShared(const Terms& terms) {
  return terms[kSharedLinks] + terms[kYearsAlike] + terms[kFineDatesAlike] + terms[kNamesAlike] +
             terms[kAcronym] >
         0;
}

// Pieces of evidence of one kind are seldom independent, so their sum has diminishing returns.
inline float Squash(float sum) { return std::copysign(std::log(1 + std::abs(sum)), sum); }

}  // namespace hydrastore::align
