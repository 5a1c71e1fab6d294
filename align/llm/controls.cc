#include "align/llm/controls.h"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "align/evidence/names.h"
#include "align/evidence/weigher.h"
#include "align/intersect.h"
#include "align/random.h"
#include "align/retrieve/nominator.h"

namespace hydrastore::llm {
namespace {

using align::EntityId;
using store::kSource;
using store::kTarget;

constexpr float kNearlyCertain = 0.99F;
constexpr std::size_t kSample = 8 * kControls;
constexpr std::size_t kNominees = 12;
constexpr std::size_t kDecoys = 2;

// A link that the model had a say in proves nothing about it.
std::vector<Control> KnownLinks(const align::World& world, const store::View& view) {
  std::vector<Control> judged;
  std::vector<Control> all;
  const store::Key prefix = store::AnswersKey(world.graphs, kSource);
  view.Scan(prefix, prefix, [&](std::string_view key, const std::string& record) {
    const auto source = store::NumberAt<EntityId>(key, prefix.bytes().size());
    std::vector<store::Answer> answers;
    store::DecodeRecord(record, answers);
    if (std::ranges::count(answers, 1, &store::Answer::accepted) != 1) return true;
    const store::Answer& link = answers.front();
    if (link.judged != 0) judged.push_back({source, link.other, {}});
    if (link.judged != 0 ||
        (link.confidence >= kNearlyCertain && world.opinions.Of(source).offered.empty())) {
      all.push_back({source, link.other, {}});
    }
    return true;
  });
  return align::EvenSample(judged.size() >= kControls ? judged : all, kSample);
}

}  // namespace

std::vector<Control> ChooseControls(const align::World& world, const store::View& view) {
  const std::vector<Control> known = KnownLinks(world, view);
  align::Nominator nominator(world, align::Nominator::Given::kIncluded);
  align::Weigher weigher(world);
  std::multimap<float, Control> by_ease;
  for (std::size_t at = 0; at < known.size(); ++at) {
    Control control = known[at];
    // In a small graph, another link's target may be all the choice that there is.
    std::vector<EntityId> nominees = {known[(at + 1) % known.size()].target};
    nominator.Nominate(kSource, control.source, kNominees, nominees);
    align::SortUnique(nominees);
    weigher.Focus(control.source);
    std::multimap<float, EntityId, std::greater<>> rivals;
    for (const EntityId target : nominees) {
      if (target != control.target && !world.entities.IsLiteral(kTarget, target))
        rivals.emplace(weigher.LogOdds(target), target);
    }
    for (const auto& [log_odds, target] : rivals) {
      if (control.decoys.size() < kDecoys) control.decoys.push_back(target);
    }
    if (control.decoys.empty()) continue;
    const auto likeness = [&](EntityId target) {
      return align::FindClosestNames(world.entities.label(kSource, control.source),
                                     world.entities.label(kTarget, target))
          .letters.cosine;
    };
    by_ease.emplace(likeness(control.target) - likeness(control.decoys.front()), control);
  }
  std::vector<Control> controls;
  for (auto& [ease, control] : by_ease) {
    if (controls.size() < kControls) controls.push_back(std::move(control));
  }
  return controls;
}

}  // namespace hydrastore::llm
