#include "align/retrieve/bank.h"

#include <algorithm>
#include <utility>

#include "align/encode/vectors.h"
#include "align/intersect.h"

namespace hydrastore::align {
namespace {

using store::BankEntry;
using store::Projector;
using store::Shelf;

constexpr std::array kEndings = {".targets", ".times", ".relations"};

std::size_t Slot(Mask mask) { return static_cast<std::size_t>(mask); }

}  // namespace

void Bank::NoteProjections(EntityId source, const Projected& projected) {
  for (const Projection& old : world_.dense.hyperedges[source].projections) {
    notes_[old.target].gone.push_back(source);
  }
  for (std::size_t at = 0; at < projected.vectors.size(); ++at) {
    const Projection& projection = projected.hyperedge.projections[at];
    notes_[projection.target].come.push_back(
        {{source, projection.mask, projection.entry}, projected.vectors[at]});
  }
}

Shelf Bank::Restocked(EntityId target, const Notes& notes) const {
  const Shelf& before = world_.dense.shelves[target];
  const Vector& whole = world_.dense.encodings[kTarget][target].vector;
  std::vector<EntityId> gone = notes.gone;
  SortUnique(gone);

  // Where several need one vector, the first of them says which index it is in.
  struct Need {
    store::Fingerprint fingerprint;
    Mask mask;
    const Vector* vector;
  };
  std::vector<Need> needs = {{FingerprintOf(whole), Mask::kNone, &whole}};
  Shelf shelf;
  for (const Projector& projector : before.projectors) {
    if (std::ranges::binary_search(gone, projector.source)) continue;
    shelf.projectors.push_back(projector);
    if (const BankEntry* entry = FindEntry(before, projector.entry)) {
      needs.push_back({projector.entry, projector.mask, &entry->vector});
    }
  }
  for (const auto& [projector, vector] : notes.come) {
    shelf.projectors.push_back(projector);
    needs.push_back({projector.entry, projector.mask, &vector});
  }
  std::ranges::sort(shelf.projectors);
  std::ranges::sort(needs, {},
                    [](const Need& need) { return std::pair(need.fingerprint, need.mask); });
  const auto repeats = std::ranges::unique(needs, {}, &Need::fingerprint);
  needs.erase(repeats.begin(), repeats.end());
  shelf.entries.reserve(needs.size());
  for (const auto& [fingerprint, mask, vector] : needs) {
    if (fingerprint != 0) shelf.entries.push_back({fingerprint, mask, *vector});
  }
  return shelf;
}

std::uint64_t Bank::Shelve() {
  std::uint64_t changed = 0;
  for (const auto& [target, notes] : std::exchange(notes_, {})) {
    Shelf shelf = Restocked(target, notes);
    const Shelf& before = world_.dense.shelves[target];
    changed += before.entries.size() + shelf.entries.size();
    Intersect<BankEntry>(before.entries, shelf.entries, &BankEntry::fingerprint,
                         [&](const auto& /*old*/, const auto& /*same*/) { changed -= 2; });
    if (world_.dense.shelves.Update(target, std::move(shelf))) Reconsider(target);
  }
  return changed;
}

void Bank::Reconsider(EntityId target) {
  for (const Mask mask : store::kMasks) {
    if (indexes_[Slot(mask)]) unindexed_[Slot(mask)].Insert(target);
  }
}

std::vector<VectorIndex::Item> Bank::Items(Mask mask, std::vector<EntityId> targets) {
  std::vector<VectorIndex::Item> items;
  batcher_.ForEach(std::move(targets), [&](Batch batch) {
    for (const EntityId target : batch) {
      if (!InDoubt(world_, kTarget, target)) continue;
      for (const BankEntry& entry : world_.dense.shelves[target].entries) {
        if (entry.mask == mask) items.push_back({entry.fingerprint, target, entry.vector});
      }
    }
  });
  return items;
}

void Bank::Prepare(std::span<const Mask> masks) {
  std::vector<std::vector<VectorIndex::Item>> items;
  for (const Mask mask : masks) {
    auto& index = indexes_[Slot(mask)];
    if (index && index->worn()) index.reset();
    std::vector<EntityId> targets = unindexed_[Slot(mask)].Take();
    items.push_back(Items(mask, index ? std::move(targets) : batcher_.All(kTarget)));
  }
  batcher_.pool().ForEachTask(masks.size(), [&](unsigned /*worker*/, std::size_t at) {
    auto& index = indexes_[Slot(masks[at])];
    if (index) {
      for (const VectorIndex::Item& item : items[at]) index->Add(item);
    } else {
      index = std::make_unique<VectorIndex>(file_stem_.string() + kEndings[Slot(masks[at])],
                                            items[at], world_.dense.encoders.landmarks[kSource]);
    }
  });
}

void Bank::Search(Mask mask, EntityId source, std::size_t count, std::vector<Member>& found) const {
  const Vector& query = world_.dense.encodings[kSource][source].vector;
  if (query.empty()) return;
  const Givens& givens = world_.entities.givens(source);
  indexes_[Slot(mask)]->Search(query, count, source, [&](EntityId target, auto fingerprint) {
    if (!InDoubt(world_, kTarget, target) || givens.RulingOn(target) == store::Ruling::kDifferent)
      return false;
    const Shelf& shelf = world_.dense.shelves[target];
    const BankEntry* entry = FindEntry(shelf, fingerprint);
    if (entry == nullptr || entry->mask != mask) return false;
    Member member{target, kNoEntity, Mask::kNone, Cosine(query, entry->vector)};
    const auto projector = std::ranges::find(shelf.projectors, fingerprint, &Projector::entry);
    if (mask != Mask::kNone && projector != shelf.projectors.end()) {
      member.projector = projector->source;
      member.mask = projector->mask;
    }
    found.push_back(member);
    return true;
  });
}

}  // namespace hydrastore::align
