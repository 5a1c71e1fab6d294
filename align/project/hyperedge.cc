#include "align/project/hyperedge.h"

#include <algorithm>
#include <utility>

#include "align/encode/encoder.h"
#include "align/intersect.h"
#include "align/project/mask.h"

namespace hydrastore::align {
namespace {

Vector EncodeMasked(const World& world, const Projection& projection,
                    const std::vector<Fact>& facts) {
  std::vector<Fact> left = Masked(projection, facts);
  if (left == facts) return world.dense.encodings[kTarget][projection.target].vector;
  return Encode(world, kTarget, projection.target, Node(projection.target, std::move(left)));
}

}  // namespace

Projected Project(const World& world, EntityId source, std::vector<Member> nearest,
                  const EntitySet& written) {
  std::vector<EntityId> targets;
  targets.reserve(nearest.size() + 1);
  for (const Member& member : nearest) targets.push_back(member.target);
  if (const EntityId leader = Leader(world, source); leader != kNoEntity) targets.push_back(leader);
  SortUnique(targets);
  Projected projected{{std::move(nearest), {}}, {}};
  if (!world.stages.projection || targets.empty()) return projected;

  projected.hyperedge.projections.reserve(2 * targets.size());
  const SourceMask source_mask(world.entities.node(kSource, source), world.statistics);
  for (const EntityId target : targets) {
    const std::vector<Fact> facts = FactsToProject(world.entities.node(kTarget, target));
    for (const Mask mask : {Mask::kTime, Mask::kRelations}) {
      Projection projection{target, mask, source_mask.Kept(mask, facts)};
      const Projection* old =
          written.Contains(target) ? nullptr : FindProjection(world, {target, source, mask});
      const store::BankEntry* entry = old != nullptr && old->kept == projection.kept
                                          ? FindEntry(world.dense.shelves[target], old->entry)
                                          : nullptr;
      projected.vectors.push_back(entry != nullptr ? entry->vector
                                                   : EncodeMasked(world, projection, facts));
      projection.entry = FingerprintOf(projected.vectors.back());
      projected.hyperedge.projections.push_back(std::move(projection));
    }
  }
  return projected;
}

const Projection* FindProjection(const World& world, const Member& member) {
  if (member.mask == Mask::kNone) return nullptr;
  for (const Projection& projection : world.dense.hyperedges[member.projector].projections) {
    if (projection.target == member.target && projection.mask == member.mask) return &projection;
  }
  return nullptr;
}

}  // namespace hydrastore::align
