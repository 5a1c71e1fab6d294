#pragma once

#include <vector>

#include "align/agenda.h"
#include "align/batcher.h"

// Turns beliefs into the answers that users read. Both functions put the answers that differ into
// `transaction`, and return the events for the change feed.
namespace hydrastore::align {

// For the agenda's unpublished entities, and all whose answers depend on those.
std::vector<store::Event> PublishAnswers(const World& world, Agenda& agenda, Batcher& batcher,
                                         const store::View& view, GraphPair pair,
                                         store::Transaction& transaction);

// For a graph that has been removed.
std::vector<store::Event> WithdrawAnswers(const store::View& view, GraphPair pair,
                                          store::Transaction& transaction);

}  // namespace hydrastore::align
