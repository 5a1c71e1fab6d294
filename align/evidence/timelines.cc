#include "align/evidence/timelines.h"

#include "align/evidence/overlap.h"

namespace hydrastore::align {

namespace {

constexpr float kWithinALife = 70;  // In years.
constexpr float kBeyondALife = 110;

// A token that only these two have is worth 1, in a graph of any size: its likelihood ratio grows
// with the graphs just as the prior falls.
float RareInCommon(TokenVector ours, TokenVector theirs) {
  float sum = 0;
  Intersect(ours, theirs, kKeyOfToken, [&](const WeightedToken& a, const WeightedToken& b) {
    sum += 1 / std::sqrt(std::max(1.F, static_cast<float>(a.holders)) *
                         std::max(1.F, static_cast<float>(b.holders)));
  });
  return Squash(2 * sum);
}

}  // namespace

void MeasureTimelines(const Timeline& ours, const Timeline& theirs, Terms& terms) {
  if (ours.blank() || theirs.blank()) return;
  const auto alike = [&](store::Channel channel) {
    return 2 * Compare(ours[channel], theirs[channel]).cosine;
  };
  terms[kBothDated] = 1;
  const float gap = std::max(
      {0.F, ours.first_year() - theirs.last_year(), theirs.first_year() - ours.last_year()});
  terms[kErasApart] = -Squash(std::min(gap, 300.F) / 10);
  // Places and bodies outlast a life, and show it by the neighbours that they share.
  terms[kOtherEra] = -EarnedByNames(terms) * std::clamp(1 - terms[kSharedLinks], 0.F, 1.F) *
                     std::clamp((gap - kWithinALife) / (kBeyondALife - kWithinALife), 0.F, 1.F);
  // Shared links hold the same dates, and take over from the years as neighbours are matched.
  const float isolation = Isolation(terms);
  terms[kRareYearSpans] =
      isolation * RareInCommon(ours[store::kYearSpans], theirs[store::kYearSpans]);
  terms[kRareExactSpans] = RareInCommon(ours[store::kExactSpans], theirs[store::kExactSpans]);
  terms[kBothDays] = !ours[store::kDays].empty() && !theirs[store::kDays].empty();
  terms[kYearsAlike] = isolation * (alike(store::kYears) + alike(store::kYearSpans)) / 2;
  terms[kNoYearInCommon] = terms[kYearsAlike] == 0 ? -1 : 0;
  terms[kFineDatesAlike] = (alike(store::kMonths) + alike(store::kDays)) / 2;
}

}  // namespace hydrastore::align
