#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "align/agenda.h"
#include "align/batcher.h"
#include "align/fuse/reasoner.h"
#include "align/retrieve/bank.h"
#include "hydrastore/alignment.h"

namespace hydrastore::align {

// Takes the entities that a run has touched through encoding, projection, retrieval and fusion.
// What those find goes back to the engine as suggestions, for the evidence to decide.
class DenseStages {
 public:
  using Announce = std::function<void(std::string_view activity)>;

  DenseStages(World& world, Agenda& agenda, Batcher& batcher, std::filesystem::path index_stem,
              Announce announce);

  // Trains the encoders afresh, and makes every entity due.
  void Train(AlignReport& report);

  // Brings up to date whatever the agenda's written entities, and the beliefs that have moved, bear
  // on. The bank is searched for the agenda's sources that need it, if `search` allows.
  void Update(bool search, AlignReport& report);

 private:
  void EncodeWritten(Side side, AlignReport& report);
  void SourceWritten(EntityId source, bool moved);
  void TargetWritten(EntityId target, bool moved);
  void FindMoved();
  void ProjectStale(const EntitySet& searching, AlignReport& report);
  void FuseStale(const EntitySet& searching, AlignReport& report);
  void Suggest(EntityId source, EntityId target);

  World& world_;
  Agenda& agenda_;
  Batcher& batcher_;
  Announce announce_;
  Bank bank_;
  std::vector<std::unique_ptr<Reasoner>> reasoners_;  // By worker.
  EntitySet written_targets_;
  EntitySet stale_;  // Sources whose projections and fusion are out of date.
};

}  // namespace hydrastore::align
