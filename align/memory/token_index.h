#pragma once

#include <absl/container/flat_hash_map.h>

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>

#include "align/types.h"
#include "store/store.h"
#include "store/tokens.h"

namespace hydrastore::align {

// The postings of a pair of graphs, cached. Any number of threads may read; CatchUp and Clear
// need it alone.
class TokenIndex {
 public:
  TokenIndex(const store::View& view, GraphPair pair) : view_(view), pair_(pair) {}

  // By side: how many entities have the token.
  [[nodiscard]] std::array<std::uint32_t, 2> Counts(store::Token token) const;
  [[nodiscard]] std::span<const EntityId> Holders(Side side, store::Token token) const;

  void CatchUp();  // Call after writes.
  void Clear();
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  struct Holding {
    static constexpr std::uint32_t kUnread = ~std::uint32_t{0};
    [[nodiscard]] std::size_t bytes() const;

    std::uint32_t count = kUnread;
    std::unique_ptr<EntityId[]> holders;  // A long list is read only when needed.
  };
  using Entry = std::array<Holding, 2>;  // By side.
  struct alignas(64) Shard {
    std::mutex mutex;
    absl::flat_hash_map<std::uint64_t, Entry> entries;
  };
  static constexpr std::size_t kShards = 64;

  Shard& ShardOf(store::Token token) const;
  Entry& Find(Shard& shard, store::Token token) const;
  void Keep(Holding& holding, std::span<const store::Posting> all) const;

  const store::View& view_;
  GraphPair pair_;
  std::uint64_t commit_ = 0;  // Of which the entries are true.
  mutable std::array<Shard, kShards> shards_;
  mutable std::atomic<std::size_t> bytes_ = 0;
};

}  // namespace hydrastore::align
