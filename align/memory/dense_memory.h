#pragma once

#include <array>
#include <vector>

#include "align/memory/stored_table.h"
#include "store/dense.h"

namespace hydrastore::store {

// Here, so that LazyTable finds them beside their types.
inline std::size_t HeapBytes(const Encoding& /*encoding*/) { return 0; }
std::size_t HeapBytes(const Hyperedge& hyperedge);
std::size_t HeapBytes(const Shelf& shelf);
std::size_t HeapBytes(const Fusion& fusion);

}  // namespace hydrastore::store

namespace hydrastore::align {

using store::Mask;
using store::Member;
using store::Projection;

// The state of the dense stages for a pair of graphs: a write-back cache of the store's.
struct DenseMemory {
  DenseMemory(const store::View& view, GraphPair pair);

  void ResetEncoders();
  void ForgetCached(Side side, EntityId entity);  // Call once it has been written to.

  void Grow(Side side, EntityId size);
  void Flush(store::Transaction& transaction);  // All but the encoders.
  void Clear();
  [[nodiscard]] std::size_t bytes() const;

  store::Encoders encoders;
  std::array<StoredTable<store::Encoding>, 2> encodings;
  StoredTable<store::Hyperedge> hyperedges;  // By source.
  StoredTable<store::Shelf> shelves;         // By target.
  StoredTable<store::Fusion> fusions;        // By source.

  // What encode/encoder.cc works out once for an entity, and does not store.
  std::array<LazyTable<float>, 2> hubness;
  std::array<LazyTable<std::vector<float>>, 2> name_vectors;
};

}  // namespace hydrastore::align
