#include "align/evidence/kinds.h"

#include <cmath>

namespace hydrastore::align {

void MeasureKinds(const Statistics& statistics, const Node& ours, const Node& theirs,
                  Terms& terms) {
  // Being of one kind singles nobody out, so kinds only ever count against a pair.
  const float ratio = statistics.KindRatio(ours.kind(), theirs.kind());
  if (ratio < 1) terms[kKindsUnlike] = std::log(ratio);
}

bool TypesDiffer(const Beliefs& beliefs, const Node& ours, const Node& theirs) {
  if (ours.types().empty() || theirs.types().empty()) return false;
  const auto is_matched = [&](Side side, EntityId type) {
    return ConfidentMatch(beliefs.standing(side, type)) != kNoEntity;
  };
  bool known = false;
  for (const EntityId a : ours.types()) {
    for (const EntityId b : theirs.types()) {
      if (BeliefIn(beliefs.standing(kSource, a), b) > 0) return false;
      known |= is_matched(kSource, a) || is_matched(kTarget, b);
    }
  }
  return known;
}

}  // namespace hydrastore::align
