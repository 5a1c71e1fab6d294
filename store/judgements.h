#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "hydrastore/judgement.h"
#include "store/catalog.h"

// Each judgement is stored under both of its entities. These functions queue the entities that
// they bear on, and the caller writes the catalog.
namespace hydrastore::store {

inline Key JudgementsKey(GraphPair pair, Side side) { return Key(Family::kJudgements, pair, side); }

// Stores judgements in order, numbering any entity that is new. Their sources are of `pair.source`.
JudgeReport WriteJudgements(const View& view, Transaction& transaction, Catalog& catalog,
                            GraphPair pair, std::span<const StoredJudgement> judgements);

// Drops every judgement of these entities, and returns how many there were.
std::uint64_t ForgetJudgements(const View& view, Transaction& transaction, Catalog& catalog,
                               GraphId graph, std::span<const EntityId> entities);

// In the order of the other entities' numbers, so one of kAlone is the last.
std::vector<Judged> ReadJudgements(const View& view, GraphPair pair, Side side, EntityId entity);

inline bool IsAlone(std::span<const Judged> judged) {
  return !judged.empty() && judged.back().ruling == Ruling::kAlone;
}

bool IsJudged(const View& view, const Catalog& catalog, GraphId graph, EntityId entity);

// A stored judgement of `entity` in users' terms.
StoredJudgement Recall(const View& view, GraphPair pair, Side side, EntityId entity,
                       const Judged& judged);

}  // namespace hydrastore::store
