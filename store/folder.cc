#include "store/folder.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <string>
#include <system_error>
#include <utility>

#include "store/failure.h"

namespace hydrastore::store {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void ThrowErrno(const fs::path& path) {
  throw std::system_error(errno, std::generic_category(), path.string());
}

}  // namespace

bool IsVacant(const fs::path& folder) {
  return !fs::exists(folder) || (fs::is_directory(folder) && fs::is_empty(folder));
}

void Sync(const fs::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0 && errno == EACCES)
    return;  // A parent that we may not list is not ours to sync.
  if (descriptor < 0) ThrowErrno(path);
  const bool synced = fsync(descriptor) == 0;
  close(descriptor);
  if (!synced) ThrowErrno(path);
}

Folder::Folder(fs::path path, Access access) : path_(std::move(path)) {
  const fs::path marker = path_ / "FORMAT";
  const bool vacant = IsVacant(path_);
  if (vacant && access == Access::kCreate) {
    fs::create_directories(path_);
  } else if (vacant) {
    throw Failure(ErrorCode::kNotAStore, "there is no store at " + path_.string());
  } else if (!fs::is_regular_file(marker)) {
    throw Failure(ErrorCode::kNotAStore,
                  path_.string() + " is not a hydrastore store, and was left as it is");
  }

  marker_.reset(std::fopen(marker.c_str(), Holds(access) ? "a+e" : "re"));
  if (!marker_) ThrowErrno(marker);
  if (Holds(access) && flock(fileno(marker_.get()), LOCK_EX | LOCK_NB) != 0) {
    if (errno != EWOULDBLOCK) ThrowErrno(marker);
    throw Failure(ErrorCode::kBusy,
                  path_.string() + " is held by another writer; try again when that has closed it");
  }
  ReadVersion(access);

  if (Holds(access)) {
    fs::remove_all(staging());  // What a crash left of a large write.
    fs::create_directory(staging());
    fs::create_directory(inbox());
  }
}

void Folder::ReadVersion(Access access) {
  int version = 0;

  const int fields = std::fscanf(marker_.get(), "hydrastore %9d", &version);
  is_new_ = fields == EOF && std::ftell(marker_.get()) == 0;
  // A guest may come while the holder is still making the store.
  if (is_new_ ? access != Access::kCreate && access != Access::kGuest : version < 1) {
    throw Failure(ErrorCode::kNotAStore, path_.string() + " is not a finished hydrastore store");
  }
  if (version > kFormatVersion) {
    throw Failure(ErrorCode::kNewerFormat,
                  path_.string() + " has store format " + std::to_string(version) +
                      ", and this hydrastore reads format " + std::to_string(kFormatVersion) +
                      "; upgrade hydrastore");
  }
}

void Folder::MarkCreated() {
  std::FILE* file = marker_.get();
  if (std::fprintf(file, "hydrastore %d\n", kFormatVersion) < 0 || std::fflush(file) != 0 ||
      fsync(fileno(file)) != 0) {
    ThrowErrno(path_);
  }
  Sync(path_);
  Sync(path_ / "..");
  is_new_ = false;
}

}  // namespace hydrastore::store
