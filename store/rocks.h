#pragma once

#include <rocksdb/db.h>

#include <memory>
#include <vector>

#include "store/folder.h"
#include "store/store.h"

namespace hydrastore::store {

// The RocksDB behind a Store, for store.cc and transaction.cc alone.
struct Rocks {
  Rocks(const std::filesystem::path& path, Access access, Scope scope);
  Rocks(const Rocks&) = delete;
  Rocks& operator=(const Rocks&) = delete;
  ~Rocks();

  [[nodiscard]] rocksdb::ColumnFamilyHandle* handle(Family family) const {
    return handles.at(static_cast<std::size_t>(family));
  }

  Folder folder;
  bool writable;
  std::uint64_t tables_staged = 0;
  rocksdb::Options options;
  std::unique_ptr<rocksdb::DB> db;
  std::vector<rocksdb::ColumnFamilyHandle*> handles;
};

// Throws a Failure unless `status` is OK.
void Check(const rocksdb::Status& status);

}  // namespace hydrastore::store
