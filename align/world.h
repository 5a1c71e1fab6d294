#pragma once

#include <algorithm>

#include "align/memory/beliefs.h"
#include "align/memory/entity_cache.h"
#include "align/statistics.h"

namespace hydrastore::align {

// All that the engine knows about a pair of graphs. The stages that only read take it as const.
struct World {
  World(const store::View& view, GraphPair pair)
      : entities(view, pair),
        beliefs(view, pair),
        statistics(store::ReadGeneration(view, pair).value_or(store::Generation{})) {}

  EntityCache entities;
  Beliefs beliefs;
  Statistics statistics;
};

inline float BeliefIn(const Standing& standing, EntityId other) {
  const auto* found = std::ranges::find(standing.guesses, other, &Guess::other);
  return found == standing.guesses.end() ? 0 : found->probability;
}

// The belief above which a pair counts towards the statistics.
inline constexpr float kConfident = 0.8F;

// The entity's counterpart if it is confident of one, else kNoEntity.
inline EntityId ConfidentMatch(const Standing& standing) {
  return standing.guesses[0].probability > kConfident ? standing.guesses[0].other : kNoEntity;
}

}  // namespace hydrastore::align
