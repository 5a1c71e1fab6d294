#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "align/entity_set.h"

namespace hydrastore::align {

// A target that a source is to weigh at its next visit.
struct Suggestion {
  auto operator<=>(const Suggestion&) const = default;

  EntityId source;
  EntityId target;
};

// The work in hand, which the stages pass to each other. Each array is by Side.
struct Agenda {
  // Puts an entity up for a visit, unless it has had its share in this run: some beliefs would
  // swing for ever.
  void Stir(Side side, EntityId entity) {
    constexpr std::uint8_t kMaxStirs = 12;
    if (entity >= stirs[side].size()) stirs[side].resize(std::size_t{entity} + 1);
    if (stirs[side][entity] == kMaxStirs || !Schedule(side, entity)) return;
    ++stirs[side][entity];
  }

  // The same without a limit. Returns whether the entity was not up for a visit already.
  bool Schedule(Side side, EntityId entity) {
    unpublished[side].Insert(entity);
    return to_visit[side].Insert(entity);
  }

  [[nodiscard]] int Stirs(Side side, EntityId entity) const {
    return entity < stirs[side].size() ? stirs[side][entity] : 0;
  }

  void Written(Side side, EntityId entity) {
    unpublished[side].Insert(entity);
    to_encode[side].Insert(entity);
  }

  void Moved(Side side, EntityId entity) {
    unpublished[side].Insert(entity);
    to_share[side].Insert(entity);
  }

  [[nodiscard]] bool idle() const {
    return to_visit[kSource].empty() && to_visit[kTarget].empty() && to_share[kSource].empty() &&
           to_share[kTarget].empty();
  }

  // Ends the run.
  void Finish() {
    suggestions.clear();
    to_fuse.Take();
    for (const Side side : kSides) {
      to_encode[side].Take();
      for (const EntityId entity : unpublished[side].Take()) {
        if (entity < stirs[side].size()) stirs[side][entity] = 0;
      }
    }
  }

  std::array<EntitySet, 2> changed;    // Written to since their last visit.
  std::array<EntitySet, 2> renewed;    // Those of them that must look for new candidates.
  std::array<EntitySet, 2> to_visit;   // A source is weighed; a target looks for sources.
  EntitySet to_bid;                    // Sources whose odds, or whose rivals' claims, moved.
  std::array<EntitySet, 2> to_share;   // Their beliefs moved, and their neighbours do not know.
  std::array<EntitySet, 2> to_encode;  // Written to since their vectors were made.
  std::array<EntitySet, 2>
      to_search;      // In doubt, and yet to be compared with the other side's vectors.
  EntitySet to_fuse;  // Sources whose neighbour has another counterpart, so that inferred dates may
                      // not hold.
  std::array<EntitySet, 2> unpublished;  // Every entity that has been in any of the above.
  std::array<std::vector<std::uint8_t>, 2> stirs;
  std::vector<Suggestion> suggestions;
};

}  // namespace hydrastore::align
