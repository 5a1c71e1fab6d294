#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "align/agenda.h"
#include "align/generation_clock.h"
#include "align/worker_pool.h"
#include "align/world.h"

namespace hydrastore::align {

// How much must change around an entity before it is weighed again. One neighbour that is newly
// matched counts 1.
inline float Patience(const Standing& standing) {
  const auto degree = static_cast<float>(standing.degree);
  return IsSettled(standing) ? std::max(0.9F, 0.3F * degree) : std::max(0.2F, 0.05F * degree);
}

// Turns beliefs into the standings that neighbours read, and stirs those whom a change concerns.
class Feedback {
 public:
  Feedback(World& world, Agenda& agenda, WorkerPool& pool, GenerationClock& clock)
      : world_(world), agenda_(agenda), pool_(pool), clock_(clock) {}

  // Shows the entities' beliefs to their neighbours, where they have moved enough to matter.
  void Share(Side side, std::span<const EntityId> entities);

  // Sums afresh what the entities' neighbours mean to them.
  void Restate(Side side, std::span<const EntityId> entities);

  // Notes that this much has changed around an entity, and stirs it once that adds up.
  void Press(Side side, EntityId entity, float pressure);

 private:
  [[nodiscard]] Standing Believed(Side side, EntityId entity) const;
  void Tell(Side side, EntityId entity, const Standing& believed, float movement);

  World& world_;
  Agenda& agenda_;
  WorkerPool& pool_;
  GenerationClock& clock_;
};

}  // namespace hydrastore::align
