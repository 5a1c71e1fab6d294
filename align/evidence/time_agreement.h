#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <span>

#include "align/memory/node.h"

// How the dates of two facts agree, each end at the coarser of its two precisions.
namespace hydrastore::align {

enum DateAgreement : std::uint8_t {
  kNeitherKnown,
  kOneKnown,
  kYearsApart,  // More than three.
  kFewYearsApart,
  kNextYear,
  kSameYear,  // And one of them says no more.
  kOtherMonth,
  kSameMonth,  // And one of them says no more.
  kOtherDay,
  kSameDay,
  kDateAgreements,
};

inline DateAgreement Agree(Date a, Date b) {
  // A table, as no branch predictor can guess the gap between two strangers' years.
  static constexpr std::array<std::array<DateAgreement, 5>, 3> kByKnownAndGap = {{
      {kNeitherKnown, kNeitherKnown, kNeitherKnown, kNeitherKnown, kNeitherKnown},
      {kOneKnown, kOneKnown, kOneKnown, kOneKnown, kOneKnown},
      {kSameYear, kNextYear, kFewYearsApart, kFewYearsApart, kYearsApart},
  }};
  const DateAgreement years =
      kByKnownAndGap[int{a.known()} + int{b.known()}]
                    [std::min<std::int64_t>(std::abs(a.year() - b.year()), 4)];
  if (years != kSameYear) return years;
  if (a.month() == 0 || b.month() == 0) return kSameYear;
  if (a.month() != b.month()) return kOtherMonth;
  if (a.day() == 0 || b.day() == 0) return kSameMonth;
  return a.day() == b.day() ? kSameDay : kOtherDay;
}

// The agreement of the starts and that of the ends, as one number.
using TimeClass = std::uint32_t;
inline constexpr TimeClass kTimeClasses = kDateAgreements * kDateAgreements;

inline TimeClass Classify(const Fact& a, const Fact& b) {
  return Agree(a.start, b.start) * kDateAgreements + Agree(a.end, b.end);
}

// Calls `visit(a, b)` for a bounded number of pairs of two links' facts: an even sample of the
// first's, each with those of the second that lie nearest in time.
template <typename Visit>
void PairFacts(std::span<const Fact> ours, std::span<const Fact> theirs, Visit visit) {
  constexpr std::size_t kSample = 12;
  constexpr std::size_t kWindow = 4;
  const std::size_t stride = ours.size() <= kSample ? 1 : (ours.size() + kSample - 1) / kSample;
  for (std::size_t at = 0; at < ours.size(); at += stride) {
    auto near = theirs;
    if (theirs.size() > kWindow) {
      const std::size_t middle =
          std::ranges::lower_bound(theirs, ours[at].start, {}, &Fact::start) - theirs.begin();
      near = theirs.subspan(std::min(std::max(middle, std::size_t{1}) - 1, theirs.size() - kWindow),
                            kWindow);
    }
    for (const Fact& fact : near) visit(ours[at], fact);
  }
}

}  // namespace hydrastore::align
