#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "store/store.h"

namespace hydrastore::store {

// Changes that are committed together or not at all, in any order, each key at most once.
//
// A small transaction is one WriteBatch. A large one is staged as sorted table files while it
// grows, so that its memory is bounded, and is taken in by one IngestExternalFiles call.
// Several may grow at once, but one commits at a time.
class Transaction {
 public:
  // Above this, tables beat the log and a memtable.
  static constexpr std::size_t kBatchBytes = std::size_t{1} << 20U;

  Transaction() = default;  // For a dry run: it keeps nothing, and cannot be committed.
  explicit Transaction(Store& store, std::size_t batch_bytes = kBatchBytes);
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction();

  void Put(const Key& key, std::string_view record);
  void Delete(const Key& key) { Put(key, {}); }

  // An empty list is stored as no record.
  template <typename Item>
  void PutItems(const Key& key, const std::vector<Item>& items) {
    Put(key, EncodeRecord(items));
  }

  // Deletes every key that starts with `prefix`. Only for a transaction that stays small.
  void DeletePrefix(const Key& prefix) { cleared_.push_back(prefix); }

  // Frees the memory of what is already too large for a batch. Call it after a range of keys that
  // no later one falls into, since tables that overlap must be merged.
  void Spill();

  void Commit(bool durable);

 private:
  struct Entry {
    std::size_t offset;  // Of the key, which the record follows. An empty record is a deletion.
    std::uint32_t key_size;
    std::uint32_t record_size;
  };
  struct Pending {
    [[nodiscard]] std::string_view key(const Entry& entry) const;
    [[nodiscard]] std::string_view record(const Entry& entry) const;

    std::string bytes;
    std::vector<Entry> entries;
    std::vector<std::string> tables;
  };

  Pending& PendingIn(Family family) { return pending_[static_cast<std::size_t>(family)]; }
  void Stage(Family family);
  void OutdateCaches();
  void CommitBatch(bool durable);
  void CommitTables();

  Rocks* rocks_ = nullptr;
  std::size_t batch_bytes_ = kBatchBytes;
  std::size_t total_bytes_ = 0;
  std::array<Pending, kFamilyCount> pending_;
  std::vector<Key> cleared_;
};

}  // namespace hydrastore::store
