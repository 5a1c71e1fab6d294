#pragma once

#include <vector>

#include "store/catalog.h"
#include "store/items.h"

// What the entities and the relations of a graph are in the reference.
namespace hydrastore::api {

// The other ends of an entity's accepted links.
std::vector<store::EntityId> Links(const store::View& view, store::GraphPair pair, store::Side side,
                                   store::EntityId entity);

// The pairs of a graph's relation and a role of the reference that mostly go together, the
// commonest first.
std::vector<store::RolePair> Counterparts(const store::View& view, const store::Catalog& catalog,
                                          store::GraphId graph);

}  // namespace hydrastore::api
