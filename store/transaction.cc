#include "store/transaction.h"

#include <rocksdb/sst_file_writer.h>
#include <rocksdb/write_batch.h>

#include <algorithm>
#include <stdexcept>

#include "store/rocks.h"

namespace hydrastore::store {
namespace {

constexpr std::size_t kBatchesInATable = 32;

}  // namespace

std::string_view Transaction::Pending::key(const Entry& entry) const {
  return {&bytes[entry.offset], entry.key_size};
}

std::string_view Transaction::Pending::record(const Entry& entry) const {
  return {&bytes[entry.offset + entry.key_size], entry.record_size};
}

Transaction::Transaction(Store& store, std::size_t batch_bytes)
    : rocks_(store.rocks_.get()), batch_bytes_(batch_bytes) {
  store.RequireWritable();
}

Transaction::~Transaction() {
  std::error_code ignored;  // The next opening clears the staging folder.
  for (const Pending& pending : pending_) {
    for (const std::string& table : pending.tables) std::filesystem::remove(table, ignored);
  }
}

void Transaction::Put(const Key& key, std::string_view record) {
  if (rocks_ == nullptr) return;
  Pending& pending = PendingIn(key.family());
  pending.entries.push_back({pending.bytes.size(), static_cast<std::uint32_t>(key.bytes().size()),
                             static_cast<std::uint32_t>(record.size())});
  pending.bytes.append(key.bytes()).append(record);
  total_bytes_ += key.bytes().size() + record.size();
  if (pending.bytes.size() > kBatchesInATable * std::min(batch_bytes_, kBatchBytes))
    Stage(key.family());
}

void Transaction::Spill() {
  for (std::size_t family = 0; family < kFamilyCount; ++family) {
    if (pending_[family].bytes.size() <= batch_bytes_) continue;
    Stage(static_cast<Family>(family));
    pending_[family].bytes.shrink_to_fit();
    pending_[family].entries.shrink_to_fit();
  }
}

void Transaction::Stage(Family family) {
  Pending& pending = PendingIn(family);
  if (pending.entries.empty()) return;
  const auto key = [&](const Entry& entry) { return pending.key(entry); };
  if (!std::ranges::is_sorted(pending.entries, {}, key)) {
    std::ranges::stable_sort(pending.entries, {}, key);
  }

  auto* handle = rocks_->handle(family);
  pending.tables.push_back(rocks_->folder.staging() /
                           (std::to_string(rocks_->tables_staged++) + ".sst"));
  rocksdb::SstFileWriter table(rocksdb::EnvOptions(rocks_->options), rocks_->options, handle,
                               /*invalidate_page_cache=*/false);
  Check(table.Open(pending.tables.back()));
  for (const Entry& entry : pending.entries) {
    Check(entry.record_size == 0 ? table.Delete(key(entry))
                                 : table.Put(key(entry), pending.record(entry)));
  }
  Check(table.Finish());
  pending.bytes.clear();
  pending.entries.clear();
}

void Transaction::Commit(bool durable) {
  // After a failed write RocksDB refuses all others, until it is told that there may be room again.
  if (rocks_->last_commit_failed) Check(rocks_->db->Resume());
  rocks_->last_commit_failed = true;
  OutdateCaches();
  total_bytes_ <= batch_bytes_ ? CommitBatch(durable) : CommitTables();
  rocks_->last_commit_failed = false;
  rocks_->Advance();
}

void Transaction::OutdateCaches() {
  const std::uint64_t commit = rocks_->moment->commit + 1;
  const Pending& published = PendingIn(Family::kPublished);
  if (!published.tables.empty()) {
    rocks_->cache.ForgetAll(commit);
  } else {
    for (const Entry& entry : published.entries)
      rocks_->cache.Forget(std::string(published.key(entry)), commit);
  }
  for (const Family family : kTokenFamilies) {
    const Pending& postings = PendingIn(family);
    if (!postings.tables.empty()) return rocks_->journal.NoteAll(commit);
    for (const Entry& entry : postings.entries) {
      const std::string_view key = postings.key(entry);
      rocks_->journal.Note(commit, NumberAt<GraphId>(key, 0), TokenOfKey(key));
    }
  }
}

void Transaction::CommitBatch(bool durable) {
  rocksdb::WriteBatch batch;
  for (const Key& prefix : cleared_) {
    // No key is longer than its prefix by sixteen bytes of 0xFF.
    const Key end = prefix.With(~std::uint64_t{0}, ~std::uint64_t{0});
    Check(batch.DeleteRange(rocks_->handle(prefix.family()), prefix.bytes(), end.bytes()));
  }
  for (std::size_t family = 0; family < kFamilyCount; ++family) {
    const Pending& pending = pending_[family];
    auto* handle = rocks_->handles[family];
    for (const Entry& entry : pending.entries) {
      Check(entry.record_size == 0 ? batch.Delete(handle, pending.key(entry))
                                   : batch.Put(handle, pending.key(entry), pending.record(entry)));
    }
  }
  rocksdb::WriteOptions options;
  options.sync = durable;
  Check(rocks_->db->Write(options, &batch));
}

void Transaction::CommitTables() {
  if (!cleared_.empty()) throw std::logic_error("a large transaction cannot delete a prefix");
  std::vector<rocksdb::IngestExternalFileArg> loads;
  for (std::size_t family = 0; family < kFamilyCount; ++family) {
    Stage(static_cast<Family>(family));
    if (pending_[family].tables.empty()) continue;
    rocksdb::IngestExternalFileArg& load = loads.emplace_back();
    load.column_family = rocks_->handles[family];
    load.external_files = pending_[family].tables;
    load.options.move_files = true;
    load.options.write_global_seqno = false;
  }
  // Tables are always durable, so the batches before them must be too.
  Check(rocks_->db->SyncWAL());
  rocks_->Ingest(loads);
}

}  // namespace hydrastore::store
