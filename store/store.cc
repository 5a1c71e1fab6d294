#include "store/store.h"

#include <rocksdb/table_properties.h>

#include <utility>

#include "hydrastore/inspection.h"
#include "store/failure.h"
#include "store/rocks.h"

namespace hydrastore::store {

View::View(const Rocks& rocks, std::shared_ptr<const Moment> moment, bool cached)
    : rocks_(&rocks), moment_(std::move(moment)), cached_(cached) {}

bool View::Get(const Key& key, std::string& record) const {
  if (!cached_ || key.family() != Family::kPublished) return Read(key, record);
  if (!rocks_->cache.Find(key.bytes(), commit(), record)) {
    if (!Read(key, record)) record.clear();
    rocks_->cache.Keep(key.bytes(), commit(), record);
  }
  return !record.empty();
}

std::uint64_t View::commit() const { return moment_ ? moment_->commit : 0; }

const TokenJournal& View::journal() const { return rocks_->journal; }

bool View::Read(const Key& key, std::string& record) const {
  rocksdb::ReadOptions options;
  if (moment_) options.snapshot = moment_->snapshot.get();
  const auto status = rocks_->db->Get(options, rocks_->handle(key.family()), key.bytes(), &record);
  if (status.IsNotFound()) return false;
  Check(status);
  return true;
}

void View::Scan(const Key& prefix, const Key& from, Visitor visit) const {
  rocksdb::ReadOptions options;
  if (moment_) options.snapshot = moment_->snapshot.get();
  const std::unique_ptr<rocksdb::Iterator> cursor(
      rocks_->db->NewIterator(options, rocks_->handle(prefix.family())));
  std::string record;
  for (cursor->Seek(from.bytes()); cursor->Valid() && cursor->key().starts_with(prefix.bytes());
       cursor->Next()) {
    record = cursor->value().ToStringView();
    if (!visit(cursor->key().ToStringView(), record)) break;
  }
  Check(cursor->status());
}

Store::Store(const std::filesystem::path& folder, Access access, Scope scope, Hosting hosting)
    : rocks_(std::make_unique<Rocks>(folder, access, scope, std::move(hosting))) {
  if (rocks_->folder.is_new()) rocks_->folder.MarkCreated();
}

Store::~Store() = default;

void Store::RequireWritable() const {
  if (!rocks_->writable) {
    throw Failure(ErrorCode::kInvalidArgument, "the store was opened for reading only");
  }
}

const Folder& Store::folder() const { return rocks_->folder; }

const Hosting& Store::hosting() const { return rocks_->hosting; }

std::uint64_t Store::cached_bytes() const {
  std::uint64_t blocks = 0;
  rocks_->db->GetIntProperty(rocksdb::DB::Properties::kBlockCacheUsage, &blocks);
  return blocks + rocks_->cache.bytes();
}

std::vector<FamilySize> Store::Sizes() const {
  std::vector<FamilySize> sizes;
  for (rocksdb::ColumnFamilyHandle* family : rocks_->handles) {
    const auto property = [&](const std::string& name) {
      std::uint64_t value = 0;
      rocks_->db->GetIntProperty(family, name, &value);
      return value;
    };
    using Properties = rocksdb::DB::Properties;
    // RocksDB's own estimate goes by a few of the newest tables, which may be the smallest.
    rocksdb::TablePropertiesCollection tables;
    Check(rocks_->db->GetPropertiesOfAllTables(family, &tables));
    const std::uint64_t in_memory = property(Properties::kNumEntriesActiveMemTable);
    std::uint64_t keys = in_memory;
    for (const auto& [file, table] : tables) keys += table->num_entries - table->num_deletions;
    sizes.push_back({family->GetName(),
                     property(Properties::kLiveSstFilesSize) +
                         (in_memory > 0 ? property(Properties::kCurSizeAllMemTables) : 0),
                     keys});
  }
  return sizes;
}

View Store::Latest() const { return {*rocks_, nullptr, /*cached=*/false}; }

View Store::Snapshot() const {
  const std::scoped_lock lock(rocks_->moment_mutex);
  return {*rocks_, rocks_->moment, /*cached=*/false};
}

View Store::Cached() const {
  View view = Snapshot();
  view.cached_ = true;
  return view;
}

std::unique_lock<std::mutex> Store::LockForWriting() { return std::unique_lock(rocks_->writing); }

bool Store::IsBehind() const { return rocks_->IsBehind(); }

}  // namespace hydrastore::store
