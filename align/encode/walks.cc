#include "align/encode/walks.h"

#include <algorithm>

namespace hydrastore::align {

void WalkGraph::AddPlace(std::span<const Step> steps) {
  steps_.insert(steps_.end(), steps.begin(), steps.end());
  std::ranges::sort(std::span(steps_).last(steps.size()));
  starts_.push_back(steps_.size());
}

// By rejection, so that a hub costs no more than a leaf.
const WalkGraph::Step* WalkGraph::Next(WalkToken previous, WalkToken place, Random& random) const {
  const std::span<const Step> ways = steps(place);
  if (ways.empty()) return nullptr;
  if (previous == place) return &ways[random.Below(ways.size())];
  if (ways.front().place == previous && ways.back().place == previous) return nullptr;
  for (;;) {
    const Step& step = ways[random.Below(ways.size())];
    if (step.place == previous) continue;
    if (random.Fraction() < (1 - kBeta) / kBeta ||
        !std::ranges::binary_search(steps(previous), step.place, {}, &Step::place)) {
      return &step;
    }
  }
}

void WalkGraph::Walk(WalkToken start, int length, Random& random,
                     std::vector<WalkToken>& walk) const {
  walk.push_back(start);
  for (WalkToken previous = start, place = start; length > 0; --length) {
    const Step* step = Next(previous, place, random);
    if (step == nullptr) return;
    walk.push_back(step->role);
    walk.push_back(step->place);
    previous = place;
    place = step->place;
  }
}

}  // namespace hydrastore::align
