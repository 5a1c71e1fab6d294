#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>

#include "align/types.h"
#include "store/dense.h"

namespace hydrastore::align {

// An HNSW index, with one node for each distinct vector. It only grows: its caller skips what is
// out of date, and makes a new one when it is worn.
class VectorIndex {
 public:
  struct Item {
    store::Fingerprint fingerprint;
    EntityId holder;
    store::Vector vector;
  };

  // Starts from `file` if that is whole and mostly of these items, and saves it there if not.
  // Nothing depends on the file, so a failure to read or write it is no error. `probes` are like
  // the queries to come: the effort of a search is set by trying some of them against exact search.
  VectorIndex(const std::filesystem::path& file, std::span<const Item> items,
              std::span<const store::Vector> probes);
  ~VectorIndex();

  void Add(const Item& item);  // Needs the index to itself.
  [[nodiscard]] bool worn() const;
  [[nodiscard]] std::size_t built() const;  // The nodes that were not read from the file.

  // Offers the holders of the nearest vectors, the nearest first, until `take` has accepted
  // `count`. `salt` says where to start among the holders of one vector. Any thread may search.
  using Take = absl::FunctionRef<bool(EntityId holder, store::Fingerprint fingerprint)>;
  void Search(const store::Vector& query, std::size_t count, std::uint32_t salt, Take take) const;

 private:
  struct State;  // hnswlib's header can be in only one file of a program.
  std::unique_ptr<State> state_;
};

}  // namespace hydrastore::align
