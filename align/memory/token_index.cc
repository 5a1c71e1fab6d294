#include "align/memory/token_index.h"

#include <algorithm>

#include "store/paged_set.h"
#include "store/token_journal.h"

namespace hydrastore::align {

std::size_t TokenIndex::Holding::bytes() const {
  constexpr std::size_t kAllocatorOverhead = 24;
  return holders ? count * sizeof(EntityId) + kAllocatorOverhead : 0;
}

TokenIndex::Shard& TokenIndex::ShardOf(store::Token token) const {
  return shards_[(token.hash() >> 32U) % kShards];
}

TokenIndex::Entry& TokenIndex::Find(Shard& shard, store::Token token) const {
  const auto [found, is_new] = shard.entries.try_emplace(token.bits());
  if (is_new) bytes_ += 2 * sizeof *found;  // The map is about half full.
  for (const Side side : kSides) {
    Holding& holding = found->second[side];
    if (holding.count != Holding::kUnread) continue;
    std::vector<store::Posting> page;
    holding.count = static_cast<std::uint32_t>(
        store::ReadLastPage(view_, store::PostingsKey(pair_[side], token), page));
    if (page.size() == holding.count) Keep(holding, page);
  }
  return found->second;
}

void TokenIndex::Keep(Holding& holding, std::span<const store::Posting> all) const {
  holding.count = static_cast<std::uint32_t>(all.size());
  if (all.empty()) return;
  holding.holders = std::make_unique_for_overwrite<EntityId[]>(all.size());
  std::ranges::transform(all, holding.holders.get(), &store::Posting::entity);
  bytes_ += holding.bytes();
}

std::array<std::uint32_t, 2> TokenIndex::Counts(store::Token token) const {
  Shard& shard = ShardOf(token);
  const std::scoped_lock lock(shard.mutex);
  const Entry& entry = Find(shard, token);
  return {entry[kSource].count, entry[kTarget].count};
}

std::span<const EntityId> TokenIndex::Holders(Side side, store::Token token) const {
  Shard& shard = ShardOf(token);
  const std::scoped_lock lock(shard.mutex);
  Holding& holding = Find(shard, token)[side];
  if (holding.count > 0 && !holding.holders) {
    Keep(holding, store::ReadSet<store::Posting>(view_, store::PostingsKey(pair_[side], token)));
  }
  return {holding.holders.get(), holding.count};  // They stay where they are when the map grows.
}

void TokenIndex::CatchUp() {
  const auto forget = [&](store::GraphId graph, store::Token token) {
    const Side side = store::SideOf(graph);
    auto& entries = ShardOf(token).entries;
    const auto found = entries.find(token.bits());
    if (graph != pair_[side] || found == entries.end()) return;
    bytes_ -= found->second[side].bytes();
    found->second[side] = {};
  };
  if (bytes_ > 0 && !view_.journal().ChangedAfter(commit_, forget)) Clear();
  commit_ = view_.commit();
}

void TokenIndex::Clear() {
  for (Shard& shard : shards_) shard.entries.clear();
  bytes_ = 0;
}

}  // namespace hydrastore::align
