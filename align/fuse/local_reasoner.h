#pragma once

#include "align/evidence/weigher.h"
#include "align/fuse/reasoner.h"

namespace hydrastore::align {

// Reasons by the evidence, with no model. It always picks something, and leaves "no match" to the
// competition.
class LocalReasoner : public Reasoner {
 public:
  explicit LocalReasoner(const World& world) : world_(world), weigher_(world) {}

  void Focus(EntityId source) override;
  store::Inferred Supplement(EntityId target) override;
  Node Trim(const Projection& projection, const store::Inferred& inferred) override;
  EntityId Select(std::span<const Option> options) override;
  EntityId Resolve(std::span<const EntityId> conflict) override;

  // The option's log odds, less what the other sources' claims take from its target.
  [[nodiscard]] double Prospect(const Option& option);

 private:
  Weigher& weigher();

  const World& world_;
  EntityId source_ = kNoEntity;
  bool weigher_focused_ = false;
  Weigher weigher_;
};

}  // namespace hydrastore::align
