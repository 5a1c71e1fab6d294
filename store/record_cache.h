#pragma once

#include <absl/container/flat_hash_map.h>

#include <array>
#include <cstdint>
#include <mutex>
#include <string>

namespace hydrastore::store {

// The published records that look-ups have read, since a read from RocksDB costs several
// microseconds even when warm. Commits are numbered, and a look-up gets only what is true of the
// commit that it sees. Any thread may call any method.
class RecordCache {
 public:
  explicit RecordCache(std::size_t bytes) : bytes_in_a_shard_(bytes / kShards) {}

  [[nodiscard]] std::size_t bytes();

  // An empty record stands for none. Returns false if the cache cannot tell.
  bool Find(const std::string& key, std::uint64_t commit, std::string& record);
  void Keep(const std::string& key, std::uint64_t commit, const std::string& record);

  // Call before `commit` is made, for the keys that it changes.
  void Forget(const std::string& key, std::uint64_t commit);
  void ForgetAll(std::uint64_t commit);

 private:
  struct Entry {
    std::string record;
    std::uint64_t since = 0;  // It is true of this commit, and of all after it.
  };
  struct alignas(64) Shard {
    std::mutex mutex;
    absl::flat_hash_map<std::string, Entry> entries;
    std::size_t bytes = 0;
    std::uint64_t last_change = 0;
  };
  static constexpr std::size_t kShards = 64;

  Shard& ShardOf(const std::string& key);

  std::size_t bytes_in_a_shard_;
  std::array<Shard, kShards> shards_;
};

}  // namespace hydrastore::store
