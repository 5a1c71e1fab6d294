#include "align/fuse/fusion.h"

#include <algorithm>
#include <utility>

#include "align/intersect.h"
#include "align/project/hyperedge.h"
#include "align/retrieve/layers.h"

namespace hydrastore::align {
namespace {

EntityId SelectIn(const World& world, Reasoner& reasoner, EntityId source,
                  std::span<const Member> layer) {
  std::vector<Option> options;
  for (const Member& member : layer) {
    if (!MayPair(world, source, member.target)) continue;
    Option& option = options.emplace_back(member);
    if (const Projection* projection = FindProjection(world, member)) {
      option.trimmed = reasoner.Trim(*projection, reasoner.Supplement(member.target));
    }
  }
  return options.empty() ? kNoEntity : reasoner.Select(options);
}

}  // namespace

std::vector<EntityId> Conflict(std::span<const EntityId> selected) {
  std::vector<EntityId> targets(selected.begin(), selected.end());
  std::erase(targets, kNoEntity);
  SortUnique(targets);
  if (targets.size() == 1) targets.clear();
  return targets;
}

void Choose(const World& world, Reasoner& reasoner, EntityId source, store::Fusion& fusion) {
  std::ranges::transform(
      BuildLayers(world, source, fusion.retrieved), fusion.selected.begin(),
      [&](const std::vector<Member>& layer) { return SelectIn(world, reasoner, source, layer); });
  const std::vector<EntityId> conflict = Conflict(fusion.selected);
  fusion.fused = conflict.empty() ? std::ranges::min(fusion.selected) : reasoner.Resolve(conflict);
}

store::Fusion Fuse(const World& world, Reasoner& reasoner, EntityId source,
                   std::vector<Member> retrieved) {
  store::Fusion fusion{.leader = Leader(world, source),
                       .settled = IsSettled(world.beliefs.standing(kSource, source)),
                       .retrieved = std::move(retrieved)};
  if (!world.stages.fusion) return fusion;
  reasoner.Focus(source);
  if (fusion.settled) {
    fusion.fused = fusion.leader;
  } else {
    Choose(world, reasoner, source, fusion);
  }
  if (fusion.fused != kNoEntity) fusion.inferred = reasoner.Supplement(fusion.fused);
  return fusion;
}

}  // namespace hydrastore::align
