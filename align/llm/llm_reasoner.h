#pragma once

#include <optional>
#include <span>

#include "align/fuse/local_reasoner.h"
#include "align/llm/asker.h"
#include "align/llm/prompter.h"

namespace hydrastore::llm {

// Has a language model do the four operations. It always selects in the first layer. The rest are
// only worth their tokens if it then prefers another target to the evidence's.
class LlmReasoner : public align::Reasoner {
 public:
  LlmReasoner(const align::World& world, const store::View& view, Asker& asker, bool is_thorough)
      : world_(world),
        view_(view),
        asker_(asker),
        prompter_(world, view),
        local_(world),
        is_thorough_(is_thorough) {}

  // Its choice among these targets, the evidence's best first, after all layers; kNoEntity for
  // none. Nothing if a question went unanswered.
  std::optional<EntityId> Judge(EntityId source, std::span<const EntityId> targets);

  // The same by one selection, among any targets.
  std::optional<EntityId> Glance(EntityId source, std::span<const EntityId> targets);

  void Focus(EntityId source) override;
  store::Inferred Supplement(EntityId target) override;
  align::Node Trim(const align::Projection& projection, const store::Inferred& inferred) override;
  EntityId Select(std::span<const align::Option> options) override;
  EntityId Resolve(std::span<const EntityId> conflict) override;

 private:
  using Wording = Prompt (Prompter::*)(EntityId, std::span<const align::Option>) const;

  [[nodiscard]] bool Asks(EntityId target) const;
  Picks Ask(const Prompt& prompt);
  EntityId PickAmong(std::span<const align::Option> options, Wording wording);

  const align::World& world_;
  const store::View& view_;
  Asker& asker_;
  Prompter prompter_;
  align::LocalReasoner local_;
  bool is_thorough_;

  EntityId source_ = store::kNoEntity;
  std::span<const EntityId> targets_;
  std::optional<EntityId> first_pick_;
  bool failed_ = false;
};

}  // namespace hydrastore::llm
