#pragma once

#include <rocksdb/db.h>

#include <atomic>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "store/folder.h"
#include "store/record_cache.h"
#include "store/store.h"
#include "store/token_journal.h"

namespace hydrastore::store {

// The store after one commit. A reader's has no snapshot, as its store stands still.
struct Moment {
  std::shared_ptr<const rocksdb::Snapshot> snapshot;
  std::uint64_t commit = 0;  // Counted from the opening.
};

// The file system of the stores that are opened from now on. Tests put faults into it.
rocksdb::Env*& EnvForNewStores();

// The RocksDB behind a Store, for store.cc and transaction.cc alone.
struct Rocks {
  Rocks(const std::filesystem::path& path, Access access, Scope scope, Hosting granted);
  Rocks(const Rocks&) = delete;
  Rocks& operator=(const Rocks&) = delete;
  ~Rocks();

  [[nodiscard]] rocksdb::ColumnFamilyHandle* handle(Family family) const {
    return handles.at(static_cast<std::size_t>(family));
  }

  // Whether a writer has committed anything since this reader was opened.
  [[nodiscard]] bool IsBehind() const;

  void Ingest(const std::vector<rocksdb::IngestExternalFileArg>& loads) const;

  // Shows what has been committed to the snapshots that are asked for from now on.
  void Advance();

  Hosting hosting;
  Folder folder;
  bool writable;
  std::atomic<std::uint64_t> tables_staged = 0;
  std::unique_ptr<rocksdb::Env> env;
  rocksdb::Options options;
  std::unique_ptr<rocksdb::DB> db;
  std::vector<rocksdb::ColumnFamilyHandle*> handles;

  std::mutex writing;
  bool last_commit_failed = false;
  mutable RecordCache cache{hosting.bytes_for_each_cache()};
  TokenJournal journal;
  std::mutex moment_mutex;
  std::shared_ptr<const Moment> moment;

 private:
  enum class Mode : std::uint8_t { kWriter, kSecondary, kCheckOnly };

  rocksdb::Status Open(Mode mode, std::size_t family_count);
  void OpenBesideWriter(std::size_t family_count);
  void Close();

  std::string files_at_opening_;
};

// Throws a Failure unless `status` is OK.
void Check(const rocksdb::Status& status);

}  // namespace hydrastore::store
