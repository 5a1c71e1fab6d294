#include "align/memory/dense_memory.h"

#include "align/encode/network.h"
#include "store/failure.h"

namespace hydrastore::store {

using align::HeapBytes;

std::size_t HeapBytes(const Hyperedge& hyperedge) {
  std::size_t bytes = HeapBytes(hyperedge.nearest) + HeapBytes(hyperedge.projections);
  for (const Projection& projection : hyperedge.projections) bytes += HeapBytes(projection.kept);
  return bytes;
}

std::size_t HeapBytes(const Shelf& shelf) {
  return HeapBytes(shelf.entries) + HeapBytes(shelf.projectors);
}

std::size_t HeapBytes(const Fusion& fusion) {
  return HeapBytes(fusion.retrieved) + HeapBytes(fusion.inferred[kSource]) +
         HeapBytes(fusion.inferred[kTarget]);
}

}  // namespace hydrastore::store

namespace hydrastore::align {
namespace {

void ForStoredTables(auto& memory, auto visit) {
  for (auto& table : memory.encodings) visit(table);
  visit(memory.hyperedges);
  visit(memory.shelves);
  visit(memory.fusions);
}

void ForCaches(auto& memory, auto visit) {
  for (auto& table : memory.hubness) visit(table);
  for (auto& table : memory.name_vectors) visit(table);
}

}  // namespace

DenseMemory::DenseMemory(const store::View& view, GraphPair pair)
    : encodings{{{view, store::EncodingsKey(pair, kSource)},
                 {view, store::EncodingsKey(pair, kTarget)}}},
      hyperedges(view, store::HyperedgesKey(pair)),
      shelves(view, store::ShelvesKey(pair)),
      fusions(view, store::FusionsKey(pair)) {
  std::string record;
  if (!view.Get(store::EncodersKey(pair), record)) return;
  DecodeRecord(record, encoders);
  const std::size_t whitening = encoders.whitening.size();
  if (encoders.parameters.size() != kParameterCount ||
      (whitening != 0 && whitening != kNameSize * (kNameSize + 1))) {
    throw store::Failure(ErrorCode::kDamaged,
                         "the stored encoders are damaged; rebuild the alignment");
  }
}

void DenseMemory::ResetEncoders() {
  encoders = {};
  ForCaches(*this, [](auto& table) { table.Clear(); });
}

void DenseMemory::ForgetCached(Side side, EntityId entity) {
  hubness[side].Drop(entity);
  name_vectors[side].Drop(entity);
}

void DenseMemory::Grow(Side side, EntityId size) {
  encodings[side].Grow(size);
  hubness[side].Grow(size);
  name_vectors[side].Grow(size);
  if (side == kTarget) return shelves.Grow(size);
  hyperedges.Grow(size);
  fusions.Grow(size);
}

void DenseMemory::Flush(store::Transaction& transaction) {
  ForStoredTables(*this, [&](auto& table) { table.Flush(transaction); });
}

void DenseMemory::Clear() {
  ForStoredTables(*this, [](auto& table) { table.Clear(); });
  ForCaches(*this, [](auto& table) { table.Clear(); });
}

std::size_t DenseMemory::bytes() const {
  std::size_t bytes = 0;
  const auto add = [&](const auto& table) { bytes += table.bytes(); };
  ForStoredTables(*this, add);
  ForCaches(*this, add);
  return bytes;
}

}  // namespace hydrastore::align
