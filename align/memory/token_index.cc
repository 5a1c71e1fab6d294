#include "align/memory/token_index.h"

#include "align/memory/lazy_table.h"
#include "store/paged_set.h"

namespace hydrastore::align {

TokenIndex::Shard& TokenIndex::ShardOf(store::Token token) const {
  return shards_[(token.hash() >> 32U) % kShards];
}

TokenIndex::Entry& TokenIndex::Find(Shard& shard, store::Token token) const {
  const auto [found, is_new] = shard.entries.try_emplace(token.bits());
  Entry& entry = found->second;
  const std::uint64_t read_at = std::exchange(entry.commit, commit_);
  if (!is_new && (read_at == commit_ || view_.LastChange(token) <= read_at)) return entry;
  if (is_new) bytes_ += 2 * sizeof entry;  // The map is about half full.
  for (const Side side : kSides) {
    std::vector<store::Posting> page;
    entry.counts[side] = static_cast<std::uint32_t>(
        store::ReadLastPage(view_, store::PostingsKey(pair_[side], token), page));
    Keep(entry.holders[side],
         page.size() == entry.counts[side] ? std::move(page) : std::vector<store::Posting>());
  }
  return entry;
}

void TokenIndex::Keep(std::vector<store::Posting>& holders,
                      std::vector<store::Posting> read) const {
  bytes_ += HeapBytes(read) - HeapBytes(holders);
  holders = std::move(read);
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
    Keep(holders, store::ReadSet<store::Posting>(view_, store::PostingsKey(pair_[side], token)));
  }
  return holders;  // Its buffer stays where it is when the map grows.
}

void TokenIndex::Clear() {
  for (Shard& shard : shards_) shard.entries.clear();
  bytes_ = 0;
}

}  // namespace hydrastore::align
