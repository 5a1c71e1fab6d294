#include "align/evidence/kinds.h"

#include <cmath>

namespace hydrastore::align {

void MeasureKinds(const Statistics& statistics, const Node& ours, const Node& theirs,
                  Terms& terms) {
  constexpr float kSmoothing = 2;
  const std::array kinds = {ours.kinds(), theirs.kinds()};
  if (kinds[kSource].empty() || kinds[kTarget].empty()) return;
  std::array<float, kMaxKinds> their_chances{};
  std::ranges::transform(kinds[kTarget], their_chances.begin(),
                         [&](Kind kind) { return statistics.WithKinds(kNoKind, kind); });
  // By side and kind: how much likelier than by chance its best partner is among matches.
  std::array<std::array<float, kMaxKinds>, 2> best{};
  for (std::size_t a = 0; a < kinds[kSource].size(); ++a) {
    const float our_chance = statistics.WithKinds(kinds[kSource][a], kNoKind);
    for (std::size_t b = 0; b < kinds[kTarget].size(); ++b) {
      const float ratio =
          (statistics.WithKinds(kinds[kSource][a], kinds[kTarget][b]) + kSmoothing) /
          (our_chance * their_chances[b] + kSmoothing);
      best[kSource][a] = std::max(best[kSource][a], ratio);
      best[kTarget][b] = std::max(best[kTarget][b], ratio);
    }
  }
  float log_ratio = 0;
  for (const Side side : kSides) {
    const auto ratios = std::span(best[side]).first(kinds[side].size());
    log_ratio += std::log(std::reduce(ratios.begin(), ratios.end(), 1.F, std::multiplies{})) /
                 static_cast<float>(2 * ratios.size());
  }
  terms[log_ratio < 0 ? kKindsUnlike : kKindsAlike] = log_ratio * statistics.generation().overlap;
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
