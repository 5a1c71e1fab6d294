#include "align/llm/consultation.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "align/llm/controls.h"

namespace hydrastore::llm {
namespace {

using store::kNoEntity;
using store::kSource;
using store::kTarget;

constexpr std::size_t kMaxOffered = 3;
constexpr std::uint64_t kTokensForASource = 50;
constexpr std::uint64_t kTokensForAnyGraph = 50'000;  // Or a small one could not pay its controls.
constexpr std::size_t kRepliesInACommit = 16;         // What a crash can cost.

}  // namespace

Consultation::Consultation(store::View view, store::GraphPair pair, const Options& options,
                           Asker& asker, Save save)
    : view_(std::move(view)),
      options_(options),
      models_(options.models),
      asker_(asker),
      save_(std::move(save)),
      catalog_(store::Catalog::Read(view_)),
      world_(view_, view_, pair),
      local_(world_),
      reasoner_(world_, view_, asker, models_.llm_all) {
  world_.CatchUp(catalog_);
  trust_ = world_.opinions.trust();
}

bool Consultation::Run() {
  const bool is_tried = trust_.model == models_.llm.model && trust_.controls == kControls;
  if (!is_tried) TryControls();
  const store::Trust perfect{.controls = kControls, .found = kControls};
  weights_ = align::WeighVerdicts(models_.llm_dry_run && !is_tried ? perfect : trust_);
  const bool is_known = trust_.model == models_.llm.model || models_.llm_dry_run;
  if (is_known && (weights_.picked > 0 || models_.llm_all)) {
    const std::vector<Case> cases = FindCases();
    for (std::size_t at = 0; at < cases.size() && IsAffordable(); ++at) {
      if (options_.on_progress) {
        options_.on_progress(
            {catalog_.graphs[world_.graphs.source].name, "asking the model", 0, at, cases.size()});
      }
      Hear(cases[at]);
    }
  }
  if (!is_known || (weights_.picked == 0 && trust_.controls == 0)) {
    asker_.Note("there are no known links to try the model on, so its verdicts count for nothing");
  } else if (weights_.picked == 0) {
    asker_.Note(absl::StrCat("of ", trust_.controls, " known links the model found ", trust_.found,
                             " and was fooled on ", trust_.fooled,
                             ", as a guesser might, so its verdicts count for nothing"));
  }
  Flush();
  return changed_;
}

// The controls get at most half of what other graphs have left of a budget.
void Consultation::TryControls() {
  store::Trust trial{models_.llm.model};
  const std::uint64_t cost_before = asker_.cost();
  const std::uint64_t paid_before = asker_.paid();
  for (auto& [source, target, options] : ChooseControls(world_, view_)) {
    const std::uint64_t paid = asker_.paid() - paid_before;
    if (models_.llm_budget && paid > 0 && paid_before + 2 * paid > *models_.llm_budget) break;
    const std::optional<EntityId> without = reasoner_.Glance(source, options);
    options.push_back(target);
    const std::optional<EntityId> with = reasoner_.Glance(source, options);
    Tidy();
    if (!with || !without) continue;
    ++trial.controls;
    trial.found += with == target ? 1 : 0;
    trial.fooled += without != kNoEntity ? 1 : 0;
  }
  trial.tokens = asker_.cost() - cost_before;
  const std::uint32_t to_beat = trial.model == trust_.model ? trust_.controls : 0;
  if (!trust_.model.empty() && trial.controls <= to_beat) return;
  trust_ = trial;
  changed_ = true;
}

std::vector<Consultation::Case> Consultation::FindCases() {
  std::vector<Case> cases;
  for (EntityId source = 0; source < world_.entities.size(kSource); ++source) {
    Tidy();
    const store::Opinion opinion = world_.opinions.Of(source);
    std::optional<Case> doubt = Doubt(source, opinion);
    const bool stands = opinion.model == store::StableHash(models_.llm.model) &&
                        opinion.subject == Subject(source, opinion.offered) &&
                        (!doubt || std::ranges::count(opinion.offered, doubt->targets[0]) > 0);
    if (stands) {
      standing_cost_ += opinion.tokens;
    } else if (doubt) {
      cases.push_back(std::move(*doubt));
    } else if (!opinion.offered.empty()) {
      Record(source, {});
    }
  }
  std::ranges::stable_sort(cases, {}, [](const Case& each) { return std::abs(each.log_odds); });
  return cases;
}

std::optional<Consultation::Case> Consultation::Doubt(EntityId source,
                                                      const store::Opinion& opinion) {
  const auto candidates = world_.beliefs.candidates(source);
  if (candidates.empty() || candidates.front().log_odds == align::kCertain ||
      world_.entities.IsLiteral(kSource, source)) {
    return std::nullopt;
  }
  local_.Focus(source);
  std::multimap<double, EntityId, std::greater<>> prospects;
  align::OddsSum odds;
  for (const store::Candidate& candidate : candidates) {
    if (!align::MayPair(world_, source, candidate.target)) continue;
    const double prospect = local_.Prospect({{candidate.target}}) - align::Hope(world_) -
                            world_.opinions.LogOdds(source, opinion, candidate.target).value_or(0);
    prospects.emplace(prospect, candidate.target);
    odds.Add(std::exp(prospect));
  }
  if (prospects.empty()) return std::nullopt;

  Case doubt{source, prospects.begin()->first - std::log(odds.runners_up()), {}};
  for (const auto& [prospect, target] : prospects) {
    if (doubt.targets.size() < kMaxOffered && (models_.llm_all || prospect > -weights_.picked))
      doubt.targets.push_back(target);
  }
  // A rival gains both what the model gives it and what it takes from the best.
  const float swing = (doubt.targets.size() > 1 ? weights_.picked : 0) - weights_.passed_over;
  if (doubt.targets.empty() || (doubt.log_odds > swing && !models_.llm_all)) return std::nullopt;
  return doubt;
}

std::uint64_t Consultation::Subject(EntityId source, std::span<const EntityId> targets) const {
  const auto hash_of = [&](Side side, EntityId entity) {
    const auto facts = world_.entities.node(side, entity).facts();
    return align::HashOfNames(world_.entities, side, entity) ^
           store::StableHash({reinterpret_cast<const char*>(facts.data()), facts.size_bytes()});
  };
  std::uint64_t hash = hash_of(kSource, source);
  for (const EntityId target : targets) hash = 31 * hash + hash_of(kTarget, target);
  return hash;
}

// What was paid earlier counts too, so a rerun stops where the first run did.
bool Consultation::IsAffordable() const {
  const std::uint64_t allowance =
      std::max(kTokensForAnyGraph, kTokensForASource * world_.entities.described(kSource));
  return models_.llm_budget || models_.llm_all || trust_.tokens + standing_cost_ < allowance;
}

void Consultation::Hear(const Case& doubt) {
  const std::uint64_t cost_before = asker_.cost();
  const std::optional<EntityId> chosen = reasoner_.Judge(doubt.source, doubt.targets);
  const std::uint64_t tokens = asker_.cost() - cost_before;
  standing_cost_ += tokens;
  if (chosen) {
    store::Opinion opinion{.offered = doubt.targets,
                           .chosen = *chosen,
                           .model = store::StableHash(models_.llm.model),
                           .subject = Subject(doubt.source, doubt.targets),
                           .tokens = tokens};
    for (const EntityId target : doubt.targets) {
      opinion.names.push_back(align::HashOfNames(world_.entities, doubt.source, target));
    }
    Record(doubt.source, std::move(opinion));
  }
  Tidy();
}

void Consultation::Record(EntityId source, store::Opinion opinion) {
  unsaved_.emplace_back(source, std::move(opinion));
  changed_ = true;
}

void Consultation::Flush() {
  save_({world_.graphs.source, trust_, std::exchange(unsaved_, {}), asker_.TakeReplies(),
         asker_.TakeSpent()});
}

// Between two sources, when nothing refers into the caches.
void Consultation::Tidy() {
  if (asker_.unsaved() >= kRepliesInACommit) Flush();
  if (world_.entities.bytes() + world_.beliefs.bytes() + world_.dense.bytes() <=
      options_.cache_bytes) {
    return;
  }
  world_.entities.Clear();
  world_.beliefs.Clear();
  world_.dense.Clear();
}

}  // namespace hydrastore::llm
