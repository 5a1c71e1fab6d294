#include "align/dense_stages.h"

#include <algorithm>
#include <utility>

#include "align/encode/encoder.h"
#include "align/encode/structure.h"
#include "align/encode/training.h"
#include "align/fuse/fusion.h"
#include "align/fuse/local_reasoner.h"
#include "align/retrieve/layers.h"

namespace hydrastore::align {

DenseStages::DenseStages(World& world, Agenda& agenda, Batcher& batcher,
                         std::filesystem::path index_stem, Announce announce)
    : world_(world),
      agenda_(agenda),
      batcher_(batcher),
      announce_(std::move(announce)),
      bank_(world, batcher, std::move(index_stem)) {
  while (reasoners_.size() < batcher.pool().size()) {
    reasoners_.push_back(std::make_unique<LocalReasoner>(world));
  }
}

void DenseStages::Train(AlignReport& report) {
  announce_("training the encoders");
  bank_.DropIndexes();
  TrainEncoders(world_, batcher_);
  for (const Side side : kSides) {
    for (const EntityId entity : batcher_.All(side)) agenda_.Written(side, entity);
  }
  ++report.trainings;
}

void DenseStages::Update(bool search, AlignReport& report) {
  announce_("encoding");
  for (const Side side : kSides) EncodeWritten(side, report);
  FindMoved();

  EntitySet searching;
  if (search) {
    std::vector<EntityId> targets = agenda_.to_search[kTarget].Take();
    std::erase_if(targets, [&](EntityId target) { return !InDoubt(world_, kTarget, target); });
    for (const EntityId source : SourcesNear(world_, batcher_, targets))
      agenda_.to_search[kSource].Insert(source);
    batcher_.ForEach(agenda_.to_search[kSource].Take(), [&](Batch sources) {
      for (const EntityId source : sources) {
        if (!InDoubt(world_, kSource, source)) continue;
        searching.Insert(source);
        stale_.Insert(source);
        ++report.searches;
      }
    });
  }
  announce_("projecting");
  ProjectStale(searching, report);
  written_targets_.Take();
  announce_("retrieving and fusing");
  FuseStale(searching, report);
}

void DenseStages::EncodeWritten(Side side, AlignReport& report) {
  const std::vector<EntityId> written = agenda_.to_encode[side].Take();
  auto& encodings = world_.dense.encodings[side];
  if (world_.stages.structure) {
    batcher_.Map(
        written,
        [&](unsigned /*worker*/, EntityId entity) {
          if (world_.entities.node(side, entity).links().empty()) return WalkVector();
          const WalkVector& walk = encodings[entity].walk;
          return walk.empty() ? NewcomersWalkVector(world_, side, entity) : walk;
        },
        [&](EntityId entity, const WalkVector& walk) {
          encodings.Update(entity, {walk, encodings[entity].vector});
        });
  }
  batcher_.ForEach(written, [&](Batch batch) {
    batcher_.MapBatch(
        batch,
        [&](unsigned /*worker*/, EntityId entity) {
          if (world_.entities.IsLiteral(side, entity)) return Vector();
          return Encode(world_, side, entity, world_.entities.node(side, entity));
        },
        [&](EntityId entity, const Vector& vector) {
          const bool moved = encodings.Update(entity, {encodings[entity].walk, vector});
          report.vectors += moved ? 1 : 0;
          world_.dense.ForgetCached(side, entity);
          if (InDoubt(world_, side, entity)) agenda_.to_search[side].Insert(entity);
          side == kSource ? SourceWritten(entity, moved) : TargetWritten(entity, moved);
        });
    report.bank_entries += bank_.Shelve();
  });
}

void DenseStages::SourceWritten(EntityId source, bool moved) {
  stale_.Insert(source);
  if (moved && !world_.stages.evidence) {  // It was weighed by its old vector.
    agenda_.renewed[kSource].Insert(source);
    agenda_.Schedule(kSource, source);
  }
}

void DenseStages::TargetWritten(EntityId target, bool moved) {
  bank_.NoteVector(target);
  written_targets_.Insert(target);
  for (const store::Projector& projector : world_.dense.shelves[target].projectors) {
    stale_.Insert(projector.source);
    if (Leader(world_, projector.source) == target &&
        IsOutdated(world_, projector.source, target)) {
      agenda_.Schedule(kSource, projector.source);
    }
  }
  for (const Claim& claim : world_.beliefs.claims(target).list) {
    if (world_.dense.fusions[claim.source].fused == target) agenda_.to_fuse.Insert(claim.source);
    if (moved && !world_.stages.evidence) agenda_.Schedule(kSource, claim.source);
  }
}

// A source that has another best candidate, or has become settled or ceased to be, is stale too.
void DenseStages::FindMoved() {
  batcher_.ForEach(agenda_.unpublished[kSource].Sorted(), [&](Batch sources) {
    for (const EntityId source : sources) {
      const store::Fusion& fusion = world_.dense.fusions[source];
      const bool settled = IsSettled(world_.beliefs.standing(kSource, source));
      if (fusion.settled == settled && fusion.leader == Leader(world_, source)) continue;
      stale_.Insert(source);
      if (fusion.settled && !settled) agenda_.to_search[kSource].Insert(source);
    }
  });
  for (const EntityId target : agenda_.unpublished[kTarget].Sorted()) bank_.Reconsider(target);
}

void DenseStages::ProjectStale(const EntitySet& searching, AlignReport& report) {
  if (!searching.empty()) bank_.Prepare(std::array{Mask::kNone});
  batcher_.ForEach(stale_.Sorted(), [&](Batch batch) {
    batcher_.MapBatch(
        batch,
        [&](unsigned /*worker*/, EntityId source) {
          if (world_.entities.IsLiteral(kSource, source)) return Projected();
          const Bank* bank = searching.Contains(source) ? &bank_ : nullptr;
          return Project(world_, source,
                         InDoubt(world_, kSource, source) ? NearestTargets(world_, bank, source)
                                                          : std::vector<Member>(),
                         written_targets_);
        },
        [&](EntityId source, Projected projected) {
          if (searching.Contains(source)) {
            for (const Member& near : projected.hyperedge.nearest) Suggest(source, near.target);
          }
          const auto& before = world_.dense.hyperedges[source].projections;
          for (const Projection& projection : projected.hyperedge.projections) {
            report.projections += std::ranges::count(before, projection) == 0 ? 1 : 0;
          }
          if (before != projected.hyperedge.projections) bank_.NoteProjections(source, projected);
          world_.dense.hyperedges.Update(source, std::move(projected.hyperedge));
        });
    report.bank_entries += bank_.Shelve();
  });
}

void DenseStages::FuseStale(const EntitySet& searching, AlignReport& report) {
  const bool retrieves = world_.stages.retrieval;
  if (retrieves && !searching.empty()) bank_.Prepare(std::array{Mask::kTime, Mask::kRelations});
  for (const EntityId source : agenda_.to_fuse.Take()) stale_.Insert(source);
  batcher_.Map(
      stale_.Take(),
      [&](unsigned worker, EntityId source) {
        const Bank* bank = searching.Contains(source) ? &bank_ : nullptr;
        return Fuse(world_, *reasoners_[worker], source,
                    retrieves && InDoubt(world_, kSource, source) ? Retrieve(world_, bank, source)
                                                                  : std::vector<Member>());
      },
      [&](EntityId source, store::Fusion fusion) {
        report.conflicts += Conflict(fusion.selected).empty() ? 0 : 1;
        const bool is_news = fusion.fused != world_.dense.fusions[source].fused;
        if (is_news && fusion.fused != kNoEntity) Suggest(source, fusion.fused);
        world_.dense.fusions.Update(source, std::move(fusion));
      });
}

void DenseStages::Suggest(EntityId source, EntityId target) {
  const auto candidates = world_.beliefs.candidates(source);
  if (std::ranges::find(candidates, target, &Candidate::target) != candidates.end()) return;
  agenda_.suggestions.push_back({source, target});
  agenda_.Stir(kSource, source);
}

}  // namespace hydrastore::align
