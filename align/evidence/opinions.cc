#include "align/evidence/opinions.h"

#include <algorithm>
#include <cmath>

namespace hydrastore::align {
namespace {

// The lower end of Wilson's interval, one standard error wide.
float AtLeast(std::uint32_t hits, std::uint32_t tries) {
  const auto count = static_cast<float>(tries);
  const auto share = static_cast<float>(hits) / count;
  return (count * share + 0.5F - std::sqrt(count * share * (1 - share) + 0.25F)) / (count + 1);
}

}  // namespace

VerdictWeights WeighVerdicts(const store::Trust& trust) {
  if (trust.controls == 0) return {};
  const float finds = AtLeast(trust.found, trust.controls);
  const float errs = 1 - AtLeast(trust.controls - trust.fooled, trust.controls);
  if (finds <= errs) return {};
  return {std::log(finds / errs), std::log((1 - finds) / (1 - errs))};
}

std::uint64_t HashOfNames(const EntityCache& entities, Side side, EntityId entity) {
  std::string all;
  for (const Name& name : entities.label(side, entity).names) all.append(name.folded) += '\n';
  return store::StableHash(all);
}

std::uint64_t HashOfNames(const EntityCache& entities, EntityId source, EntityId target) {
  return 31 * HashOfNames(entities, kSource, source) + HashOfNames(entities, kTarget, target);
}

void Opinions::CatchUp() {
  trust_ = store::ReadRecord<store::Trust>(view_, store::TrustKey(pair_)).value_or(store::Trust());
  weights_ = WeighVerdicts(trust_);
}

store::Opinion Opinions::Of(EntityId source) const {
  if (trust_.model.empty()) return {};
  return store::ReadRecord<store::Opinion>(view_, store::OpinionsKey(pair_).With(source))
      .value_or(store::Opinion());
}

std::optional<float> Opinions::LogOdds(EntityId source, const store::Opinion& opinion,
                                       EntityId target) const {
  const auto offered = std::ranges::find(opinion.offered, target);
  if (offered == opinion.offered.end() || opinion.model != store::StableHash(trust_.model) ||
      opinion.names[offered - opinion.offered.begin()] != HashOfNames(entities_, source, target)) {
    return std::nullopt;
  }
  return target == opinion.chosen ? weights_.picked : weights_.passed_over;
}

}  // namespace hydrastore::align
