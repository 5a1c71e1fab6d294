#include "align/evidence/timelines.h"

#include "align/evidence/overlap.h"

namespace hydrastore::align {

void MeasureTimelines(const Timeline& ours, const Timeline& theirs, Terms& terms) {
  if (ours.empty() || theirs.empty()) return;
  const auto alike = [&](store::Channel channel) {
    return 2 * Compare(ours[channel], theirs[channel]).cosine;
  };
  terms[kBothDated] = 1;
  const float gap = std::max(
      {0.F, ours.first_year() - theirs.last_year(), theirs.first_year() - ours.last_year()});
  terms[kErasApart] = -Squash(std::min(gap, 300.F) / 10);
  terms[kBothDays] = !ours[store::kDays].empty() && !theirs[store::kDays].empty();
  terms[kYearsAlike] = (alike(store::kYears) + alike(store::kYearSpans)) / 2;
  terms[kFineDatesAlike] = (alike(store::kMonths) + alike(store::kDays)) / 2;
}

}  // namespace hydrastore::align
