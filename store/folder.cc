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

// Makes the folder's entries survive a power cut.
void SyncFolder(const fs::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return;  // A parent that we may not list is not ours to sync.
  const bool synced = fsync(descriptor) == 0;
  close(descriptor);
  if (!synced) ThrowErrno(path);
}

}  // namespace

Folder::Folder(fs::path path, Access access) : path_(std::move(path)) {
  const fs::path marker = path_ / "FORMAT";
  const bool vacant = !fs::exists(path_) || (fs::is_directory(path_) && fs::is_empty(path_));
  if (vacant && access == Access::kCreate) {
    fs::create_directories(path_);
  } else if (vacant) {
    throw Failure(ErrorCode::kNotAStore, "there is no store at " + path_.string());
  } else if (!fs::is_regular_file(marker)) {
    throw Failure(ErrorCode::kNotAStore,
                  path_.string() + " is not a hydrastore store, and was left as it is");
  }

  marker_.reset(std::fopen(marker.c_str(), access == Access::kRead ? "re" : "a+e"));
  if (!marker_) ThrowErrno(marker);
  if (access != Access::kRead && flock(fileno(marker_.get()), LOCK_EX | LOCK_NB) != 0) {
    if (errno != EWOULDBLOCK) ThrowErrno(marker);
    throw Failure(ErrorCode::kBusy,
                  path_.string() + " is held by another writer; try again when that has closed it");
  }
  ReadVersion(access);

  if (access != Access::kRead) {
    fs::remove_all(staging());  // What a crash left of a large write.
    fs::create_directory(staging());
  }
}

void Folder::ReadVersion(Access access) {
  int version = 0;

  const int fields = std::fscanf(marker_.get(), "hydrastore %9d", &version);
  is_new_ = fields == EOF && std::ftell(marker_.get()) == 0;
  if (is_new_ ? access != Access::kCreate : version < 1) {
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
  SyncFolder(path_);
  SyncFolder(path_ / "..");
  is_new_ = false;
}

}  // namespace hydrastore::store
