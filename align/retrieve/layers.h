#pragma once

#include <array>
#include <span>
#include <vector>

#include "align/world.h"

// A source's part of the multi-scale hypergraph.
namespace hydrastore::align {

class Bank;
class Batcher;

// L1 is the hyperedge's targets and the exact nominations, L2 the nearest entries of the bank, and
// L3 the targets that those stand for.
using Layers = std::array<std::vector<Member>, store::kLayerCount>;

// The top k targets by CSLS. With a bank, it searches; without, it scores again those it had.
std::vector<Member> NearestTargets(const World& world, const Bank* bank, EntityId source);

// L2: the nearest of its own hyperedge's entries, and of those that a search finds or, without a
// bank, that the last one found.
std::vector<Member> Retrieve(const World& world, const Bank* bank, EntityId source);

// The doubtful sources that lie nearest to any of these targets, by exact search; or, for very many
// targets, all of them.
std::vector<EntityId> SourcesNear(const World& world, Batcher& batcher,
                                  std::span<const EntityId> targets);

Layers BuildLayers(const World& world, EntityId source, std::vector<Member> retrieved);

}  // namespace hydrastore::align
