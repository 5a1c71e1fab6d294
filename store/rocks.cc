#include "store/rocks.h"

#include <rocksdb/cache.h>
#include <rocksdb/file_system.h>
#include <rocksdb/filter_policy.h>
#include <rocksdb/table.h>
#include <rocksdb/version.h>

#include <array>
#include <cstdarg>
#include <cstdio>
#include <fstream>
#include <numeric>
#include <set>
#include <span>
#include <thread>

#include "store/failure.h"
#include "store/own_threads.h"

namespace hydrastore::store {
namespace {

constexpr std::size_t kMiB = std::size_t{1} << 20U;

// In the order of Family. RocksDB always has "default", so that serves as the published one.
constexpr std::array<const char*, kFamilyCount> kFamilyNames = {
    "default", "facts",  "years", "months",  "days",        "postings", "judgements",
    "beliefs", "claims", "queue", "vectors", "projections", "bank",     "fusion"};

// RocksDB's own log costs 100 kB for each opening. The host gets its warnings and errors.
class HostLogger : public rocksdb::Logger {
 public:
  explicit HostLogger(const Hosting& hosting) : Logger(rocksdb::WARN_LEVEL), hosting_(hosting) {}

  void Logv(const char* /*format*/, va_list /*arguments*/) override {}
  void Logv(rocksdb::InfoLogLevel level, const char* format, va_list arguments) override {
    if (level < rocksdb::WARN_LEVEL || level > rocksdb::FATAL_LEVEL) return;
    std::array<char, 1024> text{};
    std::vsnprintf(text.data(), text.size(), format, arguments);
    const std::string_view line = text.data();
    // It warns so of every table that a large commit brings in.
    if (line.find("without unique ID") != std::string_view::npos) return;
    hosting_.Log(level == rocksdb::WARN_LEVEL ? LogLevel::kWarning : LogLevel::kError,
                 std::string("RocksDB: ").append(line.substr(0, line.find('\n'))));
  }

 private:
  const Hosting& hosting_;
};

// When it cannot write the manifest, RocksDB deletes the tables that it was to take in. But the
// manifest's record of them may yet reach the disk, and the store would then never open again. So
// they are left, for RocksDB's own sweep of the files that nothing refers to.
thread_local bool is_ingesting = false;

class TableKeeper : public rocksdb::FileSystemWrapper {
 public:
  using FileSystemWrapper::FileSystemWrapper;
  [[nodiscard]] const char* Name() const override { return "TableKeeper"; }

  rocksdb::IOStatus DeleteFile(const std::string& name, const rocksdb::IOOptions& options,
                               rocksdb::IODebugContext* context) override {
    if (is_ingesting && name.ends_with(".sst")) return rocksdb::IOStatus::OK();
    return FileSystemWrapper::DeleteFile(name, options, context);
  }
};

rocksdb::Options MakeOptions(rocksdb::Env* env, bool create, const Hosting& hosting) {
  // Whatever decides the bytes on disk is spelt out, because RocksDB's defaults drift.
  rocksdb::BlockBasedTableOptions table;
  table.format_version = 5;
  table.checksum = rocksdb::kXXH3;  // Debian's build has no hardware CRC.
  table.data_block_index_type = rocksdb::BlockBasedTableOptions::kDataBlockBinaryAndHash;
  table.block_restart_interval = 4;  // Nearly every read is of one key.
  table.filter_policy.reset(rocksdb::NewBloomFilterPolicy(10));
  table.block_cache = rocksdb::NewLRUCache(hosting.bytes_for_each_cache());

  rocksdb::Options options;
  options.table_factory.reset(rocksdb::NewBlockBasedTableFactory(table));
  options.compression = rocksdb::kLZ4Compression;
  // Levelled compaction never merges files that do not overlap, so a store that is opened for each
  // small write would gain a file each time.
  options.compaction_style = rocksdb::kCompactionStyleUniversal;
  options.level0_file_num_compaction_trigger = 6;
  options.env = env;
  options.db_host_id = "";  // Or each table would name the machine.
  // The default drops all that follows damage in the log, without a word.
  options.wal_recovery_mode = rocksdb::WALRecoveryMode::kTolerateCorruptedTailRecords;
  options.write_buffer_size = 16 * kMiB;
  options.memtable_whole_key_filtering = true;  // Most reads are of keys that it does not hold.
  options.memtable_prefix_bloom_size_ratio = 0.005;
  options.create_if_missing = create;
  options.create_missing_column_families = create;
  options.atomic_flush = true;
  options.max_total_wal_size = 16 * kMiB;  // Every reader replays the log when it opens.
  options.max_file_opening_threads = 1;    // Starting threads is most of an opening's time.
  options.stats_dump_period_sec = 0;
  options.stats_persist_period_sec = 0;
  options.info_log = std::make_shared<HostLogger>(hosting);
  return options;
}

// The names and sizes of the database's files whose names hold `part`. RocksDB only appends to
// them.
std::string Listing(const std::filesystem::path& database, std::string_view part) {
  std::set<std::string> files;
  std::error_code gone;
  for (const auto& file : std::filesystem::directory_iterator(database, gone)) {
    const std::string name = file.path().filename();
    if (name.find(part) != std::string::npos)
      files.insert(name + std::to_string(file.file_size(gone)));
  }
  return std::accumulate(files.begin(), files.end(), std::string());
}

// RocksDB takes a manifest that was cut short for a write that a crash cut short: it goes back to
// an earlier state, and deletes the tables since. So a holder notes the manifest's size when it
// closes.
void NoteManifest(const Folder& folder) {
  std::string name;
  std::ifstream(folder.database() / "CURRENT") >> name;
  std::error_code error;
  const auto size = std::filesystem::file_size(folder.database() / name, error);
  if (!error) std::ofstream(folder.closing_note()) << name << ' ' << size << '\n';
}

void CheckManifest(const Folder& folder) {
  std::string name;
  std::uintmax_t size = 0;
  std::ifstream(folder.closing_note()) >> name >> size;
  std::error_code gone;  // A later holder has started another, and its size then reads as huge.
  if (std::filesystem::file_size(folder.database() / name, gone) < size) {
    throw Failure(ErrorCode::kDamaged, "the store is damaged: db/" + name + " has been cut short");
  }
}

}  // namespace

rocksdb::Env*& EnvForNewStores() {
  static rocksdb::Env* env = rocksdb::Env::Default();
  return env;
}

void Check(const rocksdb::Status& status) {
  if (status.ok()) return;
  if (status.IsIOError() && !status.IsPathNotFound()) {
    throw Failure(ErrorCode::kSystem, status.ToString());
  }
  throw Failure(ErrorCode::kDamaged, "the store is damaged: " + status.ToString());
}

Rocks::Rocks(const std::filesystem::path& path, Access access, Scope scope, Hosting granted)
    : hosting(std::move(granted)),
      folder(path, access),
      writable(Holds(access)),
      env(std::make_unique<OwnThreads>(rocksdb::NewCompositeEnv(
          std::make_shared<TableKeeper>(EnvForNewStores()->GetFileSystem())))),
      options(MakeOptions(env.get(), folder.is_new(), hosting)) {
  CheckManifest(folder);
  if (writable) {
    // RocksDB would make it, but log an error first.
    if (folder.is_new()) std::filesystem::create_directory(folder.database());
    Check(Open(Mode::kWriter, kFamilyCount));
  } else {
    OpenBesideWriter(scope == Scope::kEverything ? kFamilyCount : 1);
  }
  Advance();
}

Rocks::~Rocks() {
  // Spares readers the log. If it fails, the log still has every commit.
  const bool flushed = writable && db->Flush({}, handles).ok();
  Close();
  if (flushed && !last_commit_failed) NoteManifest(folder);
}

rocksdb::Status Rocks::Open(Mode mode, std::size_t family_count) {
  std::vector<rocksdb::ColumnFamilyDescriptor> families;
  for (const char* name : std::span(kFamilyNames).first(family_count)) {
    families.emplace_back(name, options);
  }
#if ROCKSDB_MAJOR >= 10
  std::unique_ptr<rocksdb::DB> opened;
#else
  rocksdb::DB* opened = nullptr;
#endif
  rocksdb::Status status;
  if (mode == Mode::kWriter) {
    status = rocksdb::DB::Open(options, folder.database(), families, &handles, &opened);
  } else if (mode == Mode::kSecondary) {  // Unlike a read-only handle, it is safe beside a writer.
    status = rocksdb::DB::OpenAsSecondary(options, folder.database(), folder.staging(), families,
                                          &handles, &opened);
  } else {
    rocksdb::Options quick = options;
    quick.wal_dir = folder.path();  // Where there is no log to replay.
    quick.max_open_files = 20;      // So that the tables are only looked for.
    quick.skip_stats_update_on_db_open = true;
    status = rocksdb::DB::OpenForReadOnly(quick, folder.database(), families, &handles, &opened);
  }
  db = std::unique_ptr<rocksdb::DB>(std::move(opened));  // NOLINT(performance-move-const-arg)
  return status;
}

// A secondary reads the manifest and then the logs. If the writer flushes in between, it misses a
// log, or the part of a commit that went to some column families. The manifest then grows, so an
// opening during which it stood still has seen whole commits, and all of them.
void Rocks::OpenBesideWriter(std::size_t family_count) {
  constexpr int kAttempts = 500;
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    const std::string manifest = Listing(folder.database(), "MANIFEST");
    files_at_opening_ = manifest + Listing(folder.database(), ".log");
    // Where a table is missing, a secondary goes back to an earlier state without a word.
    rocksdb::Status status = Open(Mode::kCheckOnly, family_count);
    Close();
    if (status.ok()) status = Open(Mode::kSecondary, family_count);
    if (manifest == Listing(folder.database(), "MANIFEST")) return Check(status);
    Close();
    std::this_thread::sleep_for(std::chrono::milliseconds(1 + attempt % 7));
  }
  throw Failure(ErrorCode::kBusy,
                folder.path().string() + " changes too fast to be opened; try again");
}

void Rocks::Ingest(const std::vector<rocksdb::IngestExternalFileArg>& loads) const {
  is_ingesting = true;
  const rocksdb::Status status = db->IngestExternalFiles(loads);
  is_ingesting = false;
  Check(status);
}

void Rocks::Close() {
  moment.reset();
  if (db) {
    for (auto* family : handles) db->DestroyColumnFamilyHandle(family).PermitUncheckedError();
  }
  handles.clear();
  db.reset();
}

bool Rocks::IsBehind() const {
  return !writable && files_at_opening_ != Listing(folder.database(), "MANIFEST") +
                                               Listing(folder.database(), ".log");
}

void Rocks::Advance() {
  auto next = std::make_shared<Moment>();
  if (writable) {
    next->snapshot = {db->GetSnapshot(), [this](const auto* taken) { db->ReleaseSnapshot(taken); }};
  }
  next->commit = moment ? moment->commit + 1 : 0;
  std::shared_ptr<const Moment> last = std::move(next);
  const std::scoped_lock lock(moment_mutex);
  moment.swap(last);
}

}  // namespace hydrastore::store
