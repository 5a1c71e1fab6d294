#pragma once

#include <algorithm>
#include <vector>

#include "align/evidence/opinions.h"
#include "align/memory/beliefs.h"
#include "align/memory/dense_memory.h"
#include "align/memory/entity_cache.h"
#include "align/statistics.h"

namespace hydrastore::align {

// All that the engine knows about a pair of graphs. The stages that only read take it as const.
struct World {
  // What users wrote is read from `given`, and what was derived from `view`.
  World(const store::View& given, const store::View& view, GraphPair pair)
      : graphs(pair),
        entities(given, pair),
        opinions(given, pair, entities),
        beliefs(view, pair),
        dense(view, pair),
        statistics(store::ReadGeneration(view, pair).value_or(store::Generation{})) {}

  // Call at first, and after writes.
  void CatchUp(const store::Catalog& catalog) {
    stages = catalog.stages;
    settings = catalog.graphs[graphs.source].settings;
    entities.CatchUp(catalog);
    opinions.CatchUp();
    for (const Side side : kSides) {
      beliefs.Grow(side, entities.size(side));
      dense.Grow(side, entities.size(side));
    }
  }

  GraphPair graphs;
  EntityCache entities;
  Opinions opinions;
  Beliefs beliefs;
  DenseMemory dense;
  Statistics statistics;
  Stages stages;
  Settings settings;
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

inline std::vector<EntityId> ConfidentSources(const World& world) {
  std::vector<EntityId> sources;
  for (EntityId source = 0; source < world.entities.size(kSource); ++source) {
    if (ConfidentMatch(world.beliefs.standing(kSource, source)) != kNoEntity) {
      sources.push_back(source);
    }
  }
  return sources;
}

// Whether an entity is so sure of its counterpart that it need not look for others.
inline bool IsSettled(const Standing& standing) { return standing.guesses[0].probability > 0.95F; }

// Whether it is worth looking for an entity's counterpart by its vector. A literal has none.
inline bool InDoubt(const World& world, Side side, EntityId entity) {
  const Standing& standing = world.beliefs.standing(side, entity);
  return !IsSettled(standing) && standing.alone == 0 && !world.entities.IsLiteral(side, entity);
}

// Whether the target has been written to since the source last weighed it. Only the sources that
// claim a target hear of that at once.
inline bool IsOutdated(const World& world, EntityId source, EntityId target) {
  return world.beliefs.standing(kTarget, target).stamp >
         world.beliefs.standing(kSource, source).stamp;
}

// The source's best candidate, or kNoEntity.
inline EntityId Leader(const World& world, EntityId source) {
  const auto candidates = world.beliefs.candidates(source);
  return candidates.empty() ? kNoEntity : candidates.front().target;
}

// Whether the pair is for the evidence to decide, for a source whose own counterpart is not given.
inline bool MayPair(const World& world, EntityId source, EntityId target) {
  const EntityCache& entities = world.entities;
  const Standing& standing = world.beliefs.standing(kTarget, target);
  return standing.pinned == 0 && standing.alone == 0 &&
         entities.givens(source).RulingOn(target) != store::Ruling::kDifferent &&
         entities.IsLiteral(kTarget, target) == entities.IsLiteral(kSource, source);
}

// Sums afresh what the neighbours of `node` mean to its entity.
inline void SumNeighbours(const World& world, Side side, const Node& node, Standing& standing) {
  float reach = 0;
  float exposure = 0;
  for (const Link& link : node.links()) {
    const float matched = world.beliefs.standing(side, link.neighbour).matched;
    reach += matched;
    exposure += world.statistics.Exposure(side, link.role, matched);
  }
  standing.reach = reach;
  standing.exposure = exposure;
  standing.degree = static_cast<std::uint32_t>(node.links().size());
}

}  // namespace hydrastore::align
