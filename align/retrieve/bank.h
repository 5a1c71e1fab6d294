#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "align/batcher.h"
#include "align/project/hyperedge.h"
#include "align/retrieve/vector_index.h"

namespace hydrastore::align {

// The memory bank: the vectors of all targets and of their projections. Its indexes, one for each
// mask, hold only the targets that are not settled, since a doubtful source can have no other.
class Bank {
 public:
  // The index files are `file_stem` with an ending each.
  Bank(World& world, Batcher& batcher, std::filesystem::path file_stem)
      : world_(world), batcher_(batcher), file_stem_(std::move(file_stem)) {}

  // These two say what Shelve is to do. Call them before the hyperedge is replaced, and after the
  // target's vector has been.
  void NoteProjections(EntityId source, const Projected& projected);
  void NoteVector(EntityId target) { notes_[target]; }

  // Returns the number of entries that came or went.
  std::uint64_t Shelve();

  // Says that the target may no longer be settled.
  void Reconsider(EntityId target);
  void DropIndexes() { indexes_ = {}; }

  // Brings these indexes up to date, side by side, and loads them if need be.
  void Prepare(std::span<const Mask> masks);

  // Appends the entries of one prepared index that are nearest to the source, by cosine, leaving
  // out targets that a person has ruled out. Any thread may search.
  void Search(Mask mask, EntityId source, std::size_t count, std::vector<Member>& found) const;

 private:
  struct Note {
    store::Projector projector;
    store::Vector vector;
  };
  struct Notes {
    std::vector<EntityId> gone;  // Sources whose projections are dropped, or come again.
    std::vector<Note> come;
  };

  [[nodiscard]] store::Shelf Restocked(EntityId target, const Notes& notes) const;
  std::vector<VectorIndex::Item> Items(Mask mask, std::vector<EntityId> targets);

  World& world_;
  Batcher& batcher_;
  std::filesystem::path file_stem_;
  std::map<EntityId, Notes> notes_;  // By target.
  std::array<std::unique_ptr<VectorIndex>, store::kMasks.size()> indexes_;
  std::array<EntitySet, store::kMasks.size()> unindexed_;
};

}  // namespace hydrastore::align
