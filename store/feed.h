#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "store/catalog.h"

// The change feed. It is written in the commit that publishes the answers, so the two always agree.
// The caller writes the catalog.
namespace hydrastore::store {

// Adds to `events` how the accepted links of one source differ.
void CompareAnswers(GraphPair pair, EntityId source, std::span<const Answer> before,
                    std::span<const Answer> after, std::vector<Event>& events);

void AppendEvents(Transaction& transaction, Catalog& catalog, std::vector<Event> events);

// Visits the events after `since`, or fails if some of those have been trimmed or it lies ahead.
void ScanEvents(const View& view, const Catalog& catalog, std::uint64_t since,
                absl::FunctionRef<void(std::uint64_t seq, const Event&)> visit);

void TrimEvents(const View& view, Transaction& transaction, Catalog& catalog,
                std::uint64_t through);

}  // namespace hydrastore::store
