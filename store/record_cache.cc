#include "store/record_cache.h"

#include "store/tokens.h"

namespace hydrastore::store {

RecordCache::Shard& RecordCache::ShardOf(const std::string& key) {
  return shards_[StableHash(key) % kShards];
}

std::size_t RecordCache::bytes() {
  std::size_t total = 0;
  for (Shard& shard : shards_) {
    const std::scoped_lock lock(shard.mutex);
    total += shard.bytes;
  }
  return total;
}

bool RecordCache::Find(const std::string& key, std::uint64_t commit, std::string& record) {
  Shard& shard = ShardOf(key);
  const std::scoped_lock lock(shard.mutex);
  const auto found = shard.entries.find(key);
  if (found == shard.entries.end() || found->second.since > commit) return false;
  record = found->second.record;
  return true;
}

void RecordCache::Keep(const std::string& key, std::uint64_t commit, const std::string& record) {
  Shard& shard = ShardOf(key);
  const std::scoped_lock lock(shard.mutex);
  if (shard.last_change > commit) return;  // This record may be among those that changed.
  shard.bytes += sizeof(std::pair<std::string, Entry>) + key.size() + record.size();
  if (shard.bytes > bytes_in_a_shard_) {
    shard.entries.clear();
    shard.bytes = 0;
    return;
  }
  shard.entries.try_emplace(key, Entry{record, commit});
}

void RecordCache::Forget(const std::string& key, std::uint64_t commit) {
  Shard& shard = ShardOf(key);
  const std::scoped_lock lock(shard.mutex);
  shard.entries.erase(key);
  shard.last_change = commit;
}

void RecordCache::ForgetAll(std::uint64_t commit) {
  for (Shard& shard : shards_) {
    const std::scoped_lock lock(shard.mutex);
    shard.entries.clear();
    shard.bytes = 0;
    shard.last_change = commit;
  }
}

}  // namespace hydrastore::store
