#include "align/api/query/inspector.h"

#include <algorithm>
#include <array>
#include <functional>
#include <optional>

#include "align/api/query/answer_reader.h"
#include "align/api/query/pair_reader.h"
#include "align/encode/encoder.h"
#include "align/fuse/fusion.h"
#include "align/project/hyperedge.h"
#include "align/retrieve/layers.h"

namespace hydrastore::api {
namespace {

using store::EntityId;
using store::kNoEntity;
using store::kSource;
using store::kTarget;
using store::Mask;
using store::Side;

constexpr std::array<const char*, align::kViewCount> kViewNames = {
    "structure", "year", "month", "day", "letters", "name vector"};

MaskKind KindOf(Mask mask) {
  if (mask == Mask::kNone) return MaskKind::kNone;
  return mask == Mask::kTime ? MaskKind::kTime : MaskKind::kRelations;
}

template <std::size_t size>
std::vector<float> Values(const store::Quantised<size>& vector) {
  std::vector<float> values(size);
  align::AddTo(values, vector);
  return values;
}

std::optional<Named> NameIfAny(const PairReader& reader, Side side, EntityId entity) {
  return entity == kNoEntity ? std::nullopt : std::optional(reader.Name(side, entity));
}

// The views are not stored, and are worked out again.
std::vector<NamedVector> Vectors(const align::World& world, Side side, EntityId entity) {
  const store::Encoding& encoding = world.dense.encodings[side][entity];
  std::vector<NamedVector> vectors;
  if (!encoding.walk.empty()) vectors.push_back({"walk", Values(encoding.walk)});
  if (encoding.vector.empty() || world.dense.encoders.number == 0) return vectors;
  const align::Features features = Describe(world, side, entity, world.entities.node(side, entity));
  align::NetworkPass pass;
  pass.Forward(world.dense.encoders.parameters, std::array{&features});
  for (std::size_t view = 0; view < align::kViewCount; ++view) {
    const std::span<const float> values = pass.view(view);
    if (!values.empty()) vectors.push_back({kViewNames[view], {values.begin(), values.end()}});
  }
  vectors.push_back({"integrated", Values(encoding.vector)});
  return vectors;
}

ProjectionInfo Show(const PairReader& reader, EntityId source,
                    const store::Projection& projection) {
  ProjectionInfo shown{reader.Name(kSource, source),
                       reader.Name(kTarget, projection.target),
                       KindOf(projection.mask),
                       {},
                       projection.entry};
  for (const std::int64_t key : projection.kept) {
    const auto role = static_cast<store::Role>(key);
    shown.kept.push_back(projection.mask == Mask::kTime
                             ? ToTimePoint(store::Date::FromBits(key)).Iso()
                             : (store::IsHeadRole(role) ? "" : "^") +
                                   reader.relation(kTarget, role));
  }
  return shown;
}

BankEntryInfo Show(const PairReader& reader, EntityId target, const store::BankEntry& entry) {
  return {entry.fingerprint, reader.Name(kTarget, target), KindOf(entry.mask),
          Values(entry.vector)};
}

void InspectTarget(const PairReader& reader, EntityId target, EntityInspection& inspection) {
  const store::Shelf& shelf = reader.world().dense.shelves[target];
  for (const auto& [source, mask, entry] : shelf.projectors) {
    if (const auto* projection = align::FindProjection(reader.world(), {target, source, mask})) {
      inspection.projections.push_back(Show(reader, source, *projection));
    }
  }
  for (const store::BankEntry& entry : shelf.entries) {
    inspection.bank_entries.push_back(Show(reader, target, entry));
  }
}

void InspectProjections(const PairReader& reader, EntityId source, EntityInspection& inspection) {
  const align::DenseMemory& dense = reader.world().dense;
  const store::BankEntry* previous = nullptr;
  for (const store::Projection& projection : dense.hyperedges[source].projections) {
    inspection.projections.push_back(Show(reader, source, projection));
    const auto* entry = FindEntry(dense.shelves[projection.target], projection.entry);
    if (entry != nullptr && entry != std::exchange(previous, entry)) {
      inspection.bank_entries.push_back(Show(reader, projection.target, *entry));
    }
  }
}

void InspectFusion(const PairReader& reader, EntityId source, EntityInspection& inspection) {
  const store::Fusion& fusion = reader.world().dense.fusions[source];
  const align::Layers layers = align::BuildLayers(reader.world(), source, fusion.retrieved);
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    for (const auto& [target, projector, mask, similarity] : layers[layer]) {
      if (!reader.Exists(kTarget, target)) continue;
      inspection.layers[layer].members.push_back(
          {reader.Name(kTarget, target), KindOf(mask), NameIfAny(reader, kSource, projector),
           similarity == 0 ? std::nullopt : std::optional(similarity)});
    }
    inspection.layers[layer].selected = NameIfAny(reader, kTarget, fusion.selected[layer]);
  }
  for (const EntityId target : align::Conflict(fusion.selected)) {
    inspection.conflict.push_back(reader.Name(kTarget, target));
  }
  inspection.fused = NameIfAny(reader, kTarget, fusion.fused);
  for (const Side side : store::kSides) {
    for (const store::Edge& fact : fusion.inferred[side]) {
      inspection.inferred.push_back(
          reader.Show(side, side == kSource ? source : fusion.fused, fact));
      inspection.inferred.back().inferred = true;
    }
  }
}

PairInspection InspectPair(const PairReader& reader) {
  const align::World& world = reader.world();
  PairInspection pair{reader.graph(kSource),
                      reader.graph(kTarget),
                      world.statistics.generation().number,
                      world.dense.encoders.number,
                      {}};
  // Each link is counted from both of its ends, so the heads' counts say it all.
  for (const auto& [ours, theirs, links] : world.statistics.generation().correspondence) {
    if (!store::IsHeadRole(ours) || !world.statistics.Corresponds(ours, theirs)) continue;
    pair.relations.push_back({reader.relation(kSource, ours), reader.relation(kTarget, theirs),
                              !store::IsHeadRole(theirs), static_cast<std::uint64_t>(links),
                              world.statistics.Correspondence(ours, theirs)});
  }
  std::ranges::sort(pair.relations, [](const auto& a, const auto& b) {
    return std::tie(b.strength, a.source, a.target, a.inverse) <
           std::tie(a.strength, b.source, b.target, b.inverse);
  });
  return pair;
}

}  // namespace

std::vector<EntityInspection> Inspect(const store::View& view, std::string_view graph,
                                      std::string_view id) {
  const store::Catalog catalog = store::Catalog::Read(view);
  const store::GraphId ours = catalog.Require(graph);
  const EntityId entity = RequireEntity(view, catalog, ours, id);
  const Side side = store::SideOf(ours);
  std::vector<EntityInspection> inspections;
  for (const store::GraphPair pair : PairsOf(catalog, ours)) {
    const PairReader reader(view, catalog, pair);
    EntityInspection& inspection = inspections.emplace_back();
    inspection.graph = graph;
    inspection.entity = reader.Name(side, entity);
    inspection.other_graph = reader.graph(Other(side));
    inspection.is_source = side == kSource;
    inspection.settled = align::IsSettled(reader.world().beliefs.standing(side, entity));
    inspection.vectors = Vectors(reader.world(), side, entity);
    if (side == kTarget) {
      InspectTarget(reader, entity, inspection);
    } else {
      InspectProjections(reader, entity, inspection);
      InspectFusion(reader, entity, inspection);
    }
  }
  return inspections;
}

StoreInspection Inspect(const store::Store& store) {
  const store::View view = store.Snapshot();
  const store::Catalog catalog = store::Catalog::Read(view);
  StoreInspection inspection{{}, store.Sizes(), store.cached_bytes()};
  for (const store::GraphPair pair : PairsOf(catalog, store::kReference)) {
    inspection.pairs.push_back(InspectPair(PairReader(view, catalog, pair)));
  }
  return inspection;
}

}  // namespace hydrastore::api
