#pragma once

#include <optional>
#include <span>

#include "align/evidence/links.h"
#include "align/evidence/terms.h"
#include "align/evidence/vicinity.h"

namespace hydrastore::align {

inline float Hope(const World& world) {
  return world.stages.evidence ? world.statistics.hope() : 0;
}

// Gathers every kind of evidence on the pairs of one source. Each thread has its own.
class Weigher {
 public:
  explicit Weigher(const World& world) : world_(world), links_(world), vicinity_(world) {}

  void Focus(EntityId source);
  // Weighing mostly waits for memory, so it pays to ask for all the targets at once.
  void Prefetch(std::span<const EntityId> targets) const;
  Terms Measure(EntityId target);
  [[nodiscard]] const LinkEvidence& links() const { return links_; }
  std::uint64_t TakeSteps() { return links_.TakeSteps(); }

  // The hopeful log odds of the whole target, or of what trimming has left of it. With the evidence
  // switched off, these go by the vectors alone.
  float LogOdds(EntityId target);
  float LogOdds(EntityId target, const Node& trimmed);

  // Nothing for a pair that has nothing in common. The weights assume a pair that was nominated for
  // a reason, but every vector has a nearest one, and in a small graph such guesses would prove
  // each other.
  std::optional<float> LogOddsIfSupported(EntityId target);

  // What a language model's verdict on the pair adds to all of those, if there is one.
  [[nodiscard]] std::optional<float> VerdictLogOdds(EntityId target) const {
    return world_.opinions.LogOdds(source_, opinion_, target);
  }
  [[nodiscard]] const store::Opinion& opinion() const { return opinion_; }

 private:
  [[nodiscard]] float Hopeful(const Terms& terms) const;
  [[nodiscard]] float WithVerdict(EntityId target, float log_odds) const {
    return opinion_.offered.empty() ? log_odds : log_odds + VerdictLogOdds(target).value_or(0);
  }
  Terms Measure(EntityId target, const Node& node, const Standing& standing,
                const Timeline* timeline);

  const World& world_;
  EntityId source_ = kNoEntity;
  bool dated_ = false;
  bool named_ = false;
  std::span<const float> name_vector_;
  float loose_ends_ = 0;
  float hope_ = 0;
  store::Opinion opinion_;
  LinkEvidence links_;
  VicinityEvidence vicinity_;
};

}  // namespace hydrastore::align
