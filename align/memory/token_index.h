#pragma once

#include <absl/container/flat_hash_map.h>

#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <span>
#include <vector>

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
  [[nodiscard]] std::span<const store::Posting> Holders(Side side, store::Token token) const;

  void CatchUp() { commit_ = view_.commit(); }  // Call after writes.
  void Clear();
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  struct Entry {
    std::uint64_t commit = 0;  // Of which it is true.
    std::array<std::uint32_t, 2> counts{};
    std::array<std::vector<store::Posting>, 2> holders;  // A long list is read only when needed.
  };
  struct alignas(64) Shard {
    std::mutex mutex;
    absl::flat_hash_map<std::uint64_t, Entry> entries;
  };
  static constexpr std::size_t kShards = 64;

  Shard& ShardOf(store::Token token) const;
  Entry& Find(Shard& shard, store::Token token) const;
  void Keep(std::vector<store::Posting>& holders, std::vector<store::Posting> read) const;

  const store::View& view_;
  GraphPair pair_;
  std::uint64_t commit_ = 0;
  mutable std::array<Shard, kShards> shards_;
  mutable std::atomic<std::size_t> bytes_ = 0;
};

}  // namespace hydrastore::align
