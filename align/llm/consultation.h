#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "align/llm/findings.h"
#include "align/llm/llm_reasoner.h"
#include "hydrastore/options.h"

namespace hydrastore::llm {

// One pass over a pair of graphs, as of one moment: tries the model on the controls, and then asks
// it about the sources whose answer a verdict could change, the most doubtful first.
class Consultation {
 public:
  using Save = std::function<void(Verdicts)>;

  Consultation(store::View view, store::GraphPair pair, const Options& options, Asker& asker,
               Save save);

  // Saves as it goes. Returns whether any evidence has changed.
  bool Run();

 private:
  struct Case {
    EntityId source;
    double log_odds;                // Of its best target, against all else, without any verdict.
    std::vector<EntityId> targets;  // Those with a chance, the best first.
  };

  void TryControls();
  std::vector<Case> FindCases();
  std::optional<Case> Doubt(EntityId source, const store::Opinion& opinion);
  [[nodiscard]] std::uint64_t Subject(EntityId source, std::span<const EntityId> targets) const;
  [[nodiscard]] bool IsAffordable() const;
  void Hear(const Case& doubt);
  void Record(EntityId source, store::Opinion opinion);
  void Flush();
  void Tidy();

  store::View view_;
  const Options& options_;
  const ModelOptions& models_;
  Asker& asker_;
  Save save_;
  store::Catalog catalog_;
  align::World world_;
  align::LocalReasoner local_;
  LlmReasoner reasoner_;

  store::Trust trust_;
  align::VerdictWeights weights_;
  std::uint64_t standing_cost_ = 0;  // The tokens of the verdicts that stand.
  std::vector<std::pair<EntityId, store::Opinion>> unsaved_;
  bool changed_ = false;
};

}  // namespace hydrastore::llm
