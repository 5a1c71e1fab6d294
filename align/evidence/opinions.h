#pragma once

#include <cstdint>

#include "align/memory/entity_cache.h"
#include "store/opinions.h"

namespace hydrastore::align {

// The log likelihood ratios of a model's two verdicts on a pair.
struct VerdictWeights {
  float picked = 0;
  float passed_over = 0;
};

// By the cautious end of what the controls allow. Both are 0 for a model that may be guessing.
VerdictWeights WeighVerdicts(const store::Trust& trust);

std::uint64_t HashOfNames(const EntityCache& entities, Side side, EntityId entity);
std::uint64_t HashOfNames(const EntityCache& entities, EntityId source, EntityId target);

// The verdicts of a language model, as evidence. Any number of threads may use the const methods.
class Opinions {
 public:
  Opinions(const store::View& view, GraphPair pair, const EntityCache& entities)
      : view_(view), pair_(pair), entities_(entities) {}

  void CatchUp();

  [[nodiscard]] const store::Trust& trust() const { return trust_; }
  [[nodiscard]] store::Opinion Of(EntityId source) const;

  // Nothing unless the trusted model was offered the pair, under the names that it has now.
  [[nodiscard]] std::optional<float> LogOdds(EntityId source, const store::Opinion& opinion,
                                             EntityId target) const;

 private:
  const store::View& view_;
  GraphPair pair_;
  const EntityCache& entities_;
  store::Trust trust_;
  VerdictWeights weights_;
};

}  // namespace hydrastore::align
