#include "align/statistics.h"

#include "align/evidence/terms.h"

namespace hydrastore::align {
namespace {

// The engine goes without the Overlap term, as if the graphs overlapped wherever it has yet to
// look, or an alignment could not grow from a few links. Where many links show that they do, it
// hopes for more, so that neighbours which only speak for each other can be found together.
float Hope(const store::Generation& generation) {
  constexpr float kManyLinks = 1000;
  const std::vector<float>& support = generation.support[kSource];
  const float links = std::accumulate(support.begin(), support.end(), 0.F);
  const float overlap = generation.overlap;
  return 2 * overlap * overlap * links / (links + kManyLinks) -
         kBuiltInWeights[kOverlap] * std::log(overlap);
}

}  // namespace

Statistics::Statistics(store::Generation generation)
    : generation_(std::move(generation)),
      log_overlap_(std::log(generation_.overlap)),
      hope_(Hope(generation_)) {
  together_.reserve(generation_.correspondence.size());
  for (const auto& [source, target, count] : generation_.correspondence) {
    together_[{source, target}] = count;
  }
  for (const auto& [source, target, count] : generation_.kinds) kinds_[{source, target}] = count;
  // The fewer the relations, the likelier any two are the same.
  const std::size_t roles = std::max(
      {generation_.survival[kSource].size(), generation_.survival[kTarget].size(), std::size_t{2}});
  unseen_ = std::max(0.05F, 2 / static_cast<float>(roles));
  generation_.forces.resize(kObjections, 1);
  const auto scale = [](float support) { return 1 / std::sqrt(support + 2); };
  for (const Side side : kSides) {
    generation_.support[side].resize(generation_.survival[side].size());
    for (std::size_t role = 0; role < generation_.survival[side].size(); ++role) {
      roles_[side].push_back(
          {generation_.survival[side][role], scale(generation_.support[side][role])});
    }
    roles_[side].push_back({.scale = scale(0)});
  }
  generation_.time_weights.resize(kTimeClasses);
  std::ranges::transform(generation_.time_weights, time_ratios_.begin(),
                         [](float weight) { return std::exp(weight); });
}

}  // namespace hydrastore::align
