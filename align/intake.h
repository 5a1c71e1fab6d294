#pragma once

#include <cstdint>
#include <span>

#include "align/agenda.h"
#include "align/batcher.h"
#include "align/fuse/feedback.h"

namespace hydrastore::align {

// Turns what users wrote into work on the agenda, and drops what it outdates from the caches.
class Intake {
 public:
  Intake(World& world, Agenda& agenda, Batcher& batcher, Feedback& feedback, std::uint32_t run)
      : world_(world), agenda_(agenda), batcher_(batcher), feedback_(feedback), run_(run) {}

  void TakeAll();  // Where nothing is derived yet.
  // `unfinished` is what a run that was cut short had touched.
  void Take(std::span<const store::Change> unfinished, std::span<const store::Change> changes);

 private:
  void TakeChange(store::Change change);
  void RetakeTwins(EntityId target);

  World& world_;
  Agenda& agenda_;
  Batcher& batcher_;
  Feedback& feedback_;
  std::uint32_t run_;
};

}  // namespace hydrastore::align
