#include "align/retrieve/layers.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "align/encode/encoder.h"
#include "align/retrieve/bank.h"

namespace hydrastore::align {
namespace {

constexpr std::size_t kNearest = 5;
constexpr std::size_t kRetrieved = 5;
constexpr std::size_t kShortList = 16;  // By cosine, from which CSLS picks.

void KeepBest(std::vector<Member>& members, std::size_t count) {
  std::ranges::stable_sort(members, std::greater{}, &Member::similarity);
  members.resize(std::min(members.size(), count));
  members.shrink_to_fit();
}

bool HasTarget(const std::vector<Member>& members, EntityId target) {
  return std::ranges::find(members, target, &Member::target) != members.end();
}

// Null if the member is gone from the bank.
const Vector* VectorOf(const World& world, const Member& member) {
  if (member.mask == Mask::kNone) {
    const Vector& whole = world.dense.encodings[kTarget][member.target].vector;
    return whole.empty() ? nullptr : &whole;
  }
  const Projection* projection = FindProjection(world, member);
  if (projection == nullptr) return nullptr;
  const store::BankEntry* entry = FindEntry(world.dense.shelves[member.target], projection->entry);
  return entry == nullptr ? nullptr : &entry->vector;
}

}  // namespace

std::vector<Member> NearestTargets(const World& world, const Bank* bank, EntityId source) {
  std::vector<Member> nearest;
  if (bank != nullptr) {
    bank->Search(Mask::kNone, source, kShortList, nearest);
  } else {
    nearest = world.dense.hyperedges[source].nearest;
  }
  std::erase_if(nearest, [&](const Member& member) { return VectorOf(world, member) == nullptr; });
  for (Member& member : nearest) member.similarity = Csls(world, source, member.target);
  KeepBest(nearest, kNearest);
  return nearest;
}

std::vector<Member> Retrieve(const World& world, const Bank* bank, EntityId source) {
  const store::Hyperedge& hyperedge = world.dense.hyperedges[source];
  std::vector<Member> offered = hyperedge.nearest;
  for (const Projection& own : hyperedge.projections) {
    offered.push_back({own.target, source, own.mask});
  }
  if (bank != nullptr) {
    for (const Mask mask : {Mask::kTime, Mask::kRelations}) {
      bank->Search(mask, source, kRetrieved, offered);
    }
  } else {
    std::ranges::copy(world.dense.fusions[source].retrieved, std::back_inserter(offered));
  }

  const Vector& query = world.dense.encodings[kSource][source].vector;
  std::vector<Member> retrieved;
  for (Member member : offered) {
    const Vector* vector = VectorOf(world, member);
    if (vector == nullptr) continue;
    member.similarity = Cosine(query, *vector);
    const auto is_same_entry = [&](const Member& other) {
      return other.target == member.target && other.similarity == member.similarity;
    };
    if (std::ranges::none_of(retrieved, is_same_entry)) retrieved.push_back(member);
  }
  KeepBest(retrieved, kRetrieved);
  return retrieved;
}

std::vector<EntityId> SourcesNear(const World& world, Batcher& batcher,
                                  std::span<const EntityId> targets) {
  constexpr std::size_t kMany = 2000;
  if (targets.empty()) return {};
  if (targets.size() > kMany) return batcher.All(kSource);
  struct Near {
    float cosine = 0;
    EntityId source = kNoEntity;
  };
  std::vector<std::array<Near, kNearest>> nearest(targets.size());
  batcher.ForEach(batcher.All(kSource), [&](Batch sources) {
    std::vector<std::pair<EntityId, const Vector*>> doubtful;
    for (const EntityId source : sources) {
      if (InDoubt(world, kSource, source))
        doubtful.emplace_back(source, &world.dense.encodings[kSource][source].vector);
    }
    batcher.pool().ForEach(targets.size(), [&](unsigned /*worker*/, std::size_t at) {
      const Vector& query = world.dense.encodings[kTarget][targets[at]].vector;
      Near* farthest = std::ranges::min_element(nearest[at], {}, &Near::cosine);
      for (const auto& [source, vector] : doubtful) {
        const float cosine = Cosine(query, *vector);
        if (cosine <= farthest->cosine) continue;
        *farthest = {cosine, source};
        farthest = std::ranges::min_element(nearest[at], {}, &Near::cosine);
      }
    });
  });
  std::vector<EntityId> sources;
  for (const auto& of_one : nearest) {
    for (const Near& near : of_one) {
      if (near.source != kNoEntity) sources.push_back(near.source);
    }
  }
  return sources;
}

Layers BuildLayers(const World& world, EntityId source, std::vector<Member> retrieved) {
  Layers layers = {world.dense.hyperedges[source].nearest, std::move(retrieved), {}};
  auto& [first, second, third] = layers;
  const auto add = [&](std::vector<Member>& layer, EntityId target) {
    if (!HasTarget(layer, target)) layer.push_back({target});
  };
  for (const Candidate& candidate : world.beliefs.candidates(source)) add(first, candidate.target);
  for (const Member& member : second) add(third, member.target);
  return layers;
}

}  // namespace hydrastore::align
