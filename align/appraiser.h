#pragma once

#include <span>
#include <vector>

#include "align/agenda.h"
#include "align/evidence/weigher.h"
#include "align/retrieve/nominator.h"

namespace hydrastore::align {

enum class Depth : bool {
  kRefresh,  // Weigh again the candidates that have a chance.
  kSearch,   // Weigh them all, and nominate more.
};

// Chooses and weighs the candidates of one source. Each thread has its own.
class Appraiser {
 public:
  explicit Appraiser(const World& world) : world_(world), nominator_(world), weigher_(world) {}

  // The best of its present candidates, of those suggested and of any new nominees.
  // Each keeps the claim that it had. The list lasts until the next call.
  std::span<const Candidate> Appraise(EntityId source, Depth depth,
                                      std::span<const Suggestion> suggestions);

  // Appends the target's nominees that have a chance and do not claim it yet. It nominates a few
  // or, for a search, as many as a source does.
  void Suggest(EntityId target, Depth depth, std::vector<Suggestion>& suggestions);

  // Its work since the last call.
  std::uint64_t TakeSteps() { return nominator_.TakeSteps() + weigher_.TakeSteps(); }

 private:
  void Weigh(EntityId source);
  void KeepBest();
  bool HasAChance(EntityId source, EntityId target);

  const World& world_;
  Nominator nominator_;
  Weigher weigher_;
  std::vector<EntityId> nominees_;
  std::vector<Candidate> candidates_;
};

}  // namespace hydrastore::align
