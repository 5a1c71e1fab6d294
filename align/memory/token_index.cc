#include "align/memory/token_index.h"

#include "align/memory/lazy_table.h"
#include "store/paged_set.h"

namespace hydrastore::align {

TokenIndex::Shard& TokenIndex::ShardOf(store::Token token) const {
  return shards_[(token.bits() * 0x9E3779B97F4A7C15U >> 32U) % kShards];
}

TokenIndex::Entry& TokenIndex::Find(Shard& shard, store::Token token) const {
  const auto [found, is_new] = shard.entries.try_emplace(token.bits());
  Entry& entry = found->second;
  if (!is_new) return entry;
  for (const Side side : kSides) {
    auto& holders = entry.holders[side];
    entry.counts[side] = static_cast<std::uint32_t>(
        store::ReadLastPage(view_, store::PostingsKey(pair_[side], token), holders));
    bytes_ += sizeof entry + HeapBytes(holders);
  }
  return entry;
}

std::array<std::uint32_t, 2> TokenIndex::Counts(store::Token token) const {
  Shard& shard = ShardOf(token);
  const std::scoped_lock lock(shard.mutex);
  return Find(shard, token).counts;
}

std::span<const store::Posting> TokenIndex::Holders(Side side, store::Token token) const {
  Shard& shard = ShardOf(token);
  const std::scoped_lock lock(shard.mutex);
  Entry& entry = Find(shard, token);
  auto& holders = entry.holders[side];
  if (holders.size() < entry.counts[side]) {
    holders = store::ReadSet<store::Posting>(view_, store::PostingsKey(pair_[side], token));
    bytes_ += HeapBytes(holders);
  }
  return holders;  // Its buffer stays where it is when the map grows.
}

void TokenIndex::Clear() {
  for (Shard& shard : shards_) shard.entries.clear();
  bytes_ = 0;
}

}  // namespace hydrastore::align
