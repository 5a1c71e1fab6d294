#include "align/llm/llm_reasoner.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "align/fuse/fusion.h"
#include "align/intersect.h"

namespace hydrastore::llm {
namespace {

using align::Option;
using store::kNoEntity;
using store::kSource;
using store::kTarget;

constexpr std::size_t kFactsToReview = 8;

bool IsDated(const Fact& fact) { return fact.start.known() || fact.end.known(); }

}  // namespace

std::optional<EntityId> LlmReasoner::Judge(EntityId source, std::span<const EntityId> targets) {
  targets_ = targets;
  store::Fusion fusion{.retrieved = world_.dense.fusions[source].retrieved};
  Focus(source);
  align::Choose(world_, *this, source, fusion);
  return first_pick_ && !failed_ ? std::optional(fusion.fused) : std::nullopt;
}

std::optional<EntityId> LlmReasoner::Glance(EntityId source, std::span<const EntityId> targets) {
  Focus(source);
  const EntityId pick = PickAmong(align::Whole(targets), &Prompter::Select);
  return failed_ ? std::nullopt : std::optional(pick);
}

void LlmReasoner::Focus(EntityId source) {
  local_.Focus(source);
  source_ = source;
  first_pick_.reset();
  failed_ = false;
}

bool LlmReasoner::Asks(EntityId target) const {
  if (failed_ || std::ranges::count(targets_, target) == 0) return false;
  return !first_pick_ || is_thorough_ || (first_pick_ != kNoEntity && first_pick_ != targets_[0]);
}

Picks LlmReasoner::Ask(const Prompt& prompt) {
  std::optional<Picks> picks = asker_.Ask(view_, prompt);
  failed_ |= !picks;
  return std::move(picks).value_or(Picks());
}

// The model pairs facts that the evidence cannot, and the dates come from the target's.
store::Inferred LlmReasoner::Supplement(EntityId target) {
  store::Inferred inferred = local_.Supplement(target);
  if (!Asks(target)) return inferred;
  const auto telling = [&](Side side, EntityId entity, bool dated) {
    const auto all = world_.entities.node(side, entity).facts();
    std::vector<Fact> facts(all.begin(), all.end());
    std::erase_if(facts, [&](const Fact& fact) { return IsDated(fact) != dated; });
    return prompter_.Telling({entity, std::move(facts)}, source_, Prompter::kFacts);
  };
  const std::vector<Fact> lenders = telling(kTarget, target, /*dated=*/true);
  std::vector<std::pair<Fact, Fact>> pairs;
  for (const Fact& ours : telling(kSource, source_, /*dated=*/false)) {
    for (const Fact& theirs : lenders) pairs.emplace_back(ours, theirs);
  }
  if (pairs.empty()) return inferred;
  for (const std::uint32_t pick : Ask(prompter_.Supplement(source_, target, pairs))) {
    const auto& [ours, theirs] = pairs.at(pick);
    inferred[kSource].push_back({ours.neighbour, ours.role, theirs.start, theirs.end});
  }
  align::SortUnique(inferred[kSource]);
  return inferred;
}

// The model only has a say where the mask leaves more facts than a selection shows.
align::Node LlmReasoner::Trim(const align::Projection& projection,
                              const store::Inferred& inferred) {
  align::Node masked = local_.Trim(projection, inferred);
  if (!Asks(projection.target)) return masked;
  const std::vector<Fact> facts = prompter_.Telling(masked, source_, kFactsToReview);
  if (facts.size() <= Prompter::kFacts) return masked;
  std::vector<Fact> kept;
  for (const std::uint32_t pick : Ask(prompter_.Trim(source_, projection.target, facts))) {
    kept.push_back(facts.at(pick));
  }
  align::SortUnique(kept);
  return {projection.target, std::move(kept)};
}

EntityId LlmReasoner::Select(std::span<const Option> options) {
  std::vector<Option> shown;
  std::ranges::copy_if(options, std::back_inserter(shown),
                       [&](const Option& option) { return Asks(option.member.target); });
  if (shown.empty()) return kNoEntity;
  const EntityId pick = PickAmong(shown, &Prompter::Select);
  if (!first_pick_) first_pick_ = pick;
  return pick;
}

EntityId LlmReasoner::Resolve(std::span<const EntityId> conflict) {
  return failed_ ? kNoEntity : PickAmong(align::Whole(conflict), &Prompter::Resolve);
}

// Each target is shown once. They go by their numbers, which follow a hash, so that their order
// gives nothing away.
EntityId LlmReasoner::PickAmong(std::span<const Option> options, Wording wording) {
  std::map<EntityId, const Option*> by_target;
  for (const Option& option : options) by_target.emplace(option.member.target, &option);
  std::vector<Option> shown;
  shown.reserve(by_target.size());
  for (const auto& [target, option] : by_target) shown.push_back(*option);
  const Picks picks = Ask((prompter_.*wording)(source_, shown));
  return picks.empty() ? kNoEntity : shown.at(picks.front()).member.target;
}

}  // namespace hydrastore::llm
