#include "store/backup.h"

#include <unistd.h>

#include <string>

#include "store/failure.h"
#include "store/folder.h"
#include "store/transaction.h"

namespace hydrastore::store {
namespace {

namespace fs = std::filesystem;

void Copy(const View& view, const fs::path& folder) {
  Store copy(folder, Access::kCreate);
  Transaction transaction(copy);
  for (std::size_t number = 0; number < kFamilyCount; ++number) {
    const Key all(static_cast<Family>(number));
    view.Scan(all, all, [&](std::string_view key, const std::string& record) {
      transaction.Put(all.With(key), record);
      return true;
    });
  }
  transaction.Commit(/*durable=*/true);
}

}  // namespace

void Backup(const View& view, const fs::path& folder) {
  if (!IsVacant(folder)) {
    throw Failure(ErrorCode::kInvalidArgument,
                  folder.string() + " is not empty, and was left as it is; name a new folder");
  }
  fs::path whole = fs::weakly_canonical(fs::absolute(folder));
  if (!whole.has_filename()) whole = whole.parent_path();
  fs::create_directories(whole.parent_path());
  const fs::path partial = whole.string() + ".partial-" + std::to_string(gettid());
  if (!fs::create_directory(partial)) {
    throw Failure(ErrorCode::kInvalidArgument, partial.string() + " is in the way; remove it");
  }
  try {
    if (fs::exists(whole)) fs::permissions(partial, fs::status(whole).permissions());
    Copy(view, partial);
    fs::rename(partial, whole);
  } catch (...) {
    std::error_code ignored;
    fs::remove_all(partial, ignored);
    throw;
  }
  Sync(whole.parent_path());
}

}  // namespace hydrastore::store
