#include "store/store.h"

#include <utility>

#include "store/failure.h"
#include "store/rocks.h"

namespace hydrastore::store {

View::View(const Rocks& rocks, std::shared_ptr<const rocksdb::Snapshot> snapshot)
    : rocks_(&rocks), snapshot_(std::move(snapshot)) {}

bool View::Get(const Key& key, std::string& record) const {
  rocksdb::ReadOptions options;
  options.snapshot = snapshot_.get();
  const auto status = rocks_->db->Get(options, rocks_->handle(key.family()), key.bytes(), &record);
  if (status.IsNotFound()) return false;
  Check(status);
  return true;
}

void View::Scan(const Key& prefix, const Key& from, Visitor visit) const {
  rocksdb::ReadOptions options;
  options.snapshot = snapshot_.get();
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

Store::Store(const std::filesystem::path& folder, Access access)
    : rocks_(std::make_unique<Rocks>(folder, access)) {
  if (rocks_->folder.is_new()) rocks_->folder.MarkCreated();
}

Store::~Store() = default;

void Store::RequireWritable() const {
  if (!rocks_->writable) {
    throw Failure(ErrorCode::kInvalidArgument, "the store was opened for reading only");
  }
}

View Store::Latest() const { return {*rocks_, nullptr}; }

View Store::Snapshot() const {
  if (!rocks_->writable) return Latest();  // A reader's store stands still.
  rocksdb::DB* db = rocks_->db.get();
  return {*rocks_, {db->GetSnapshot(), [db](const auto* taken) { db->ReleaseSnapshot(taken); }}};
}

}  // namespace hydrastore::store
