#include "store/scratch_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <system_error>

namespace hydrastore::store {
namespace {

[[noreturn]] void ThrowErrno() {
  throw std::system_error(errno, std::generic_category(),
                          "cannot spool a large write (TMPDIR names the folder for it)");
}

// Repeats a pread or pwrite until all the bytes have passed.
template <typename Byte, typename Call>
void Transfer(Call call, int descriptor, std::size_t offset, std::span<Byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t done = call(descriptor, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (done < 0 && errno == EINTR) continue;
    if (done <= 0) ThrowErrno();
    bytes = bytes.subspan(done);
    offset += done;
  }
}

}  // namespace

ScratchFile::ScratchFile() {
  std::string name = std::filesystem::temp_directory_path() / "hydrastore-XXXXXX";
  descriptor_ = mkostemp(name.data(), O_CLOEXEC);
  if (descriptor_ < 0) ThrowErrno();
  unlink(name.c_str());
}

ScratchFile::~ScratchFile() { close(descriptor_); }

void ScratchFile::Append(std::span<const std::byte> bytes) {
  Transfer(pwrite, descriptor_, size_, bytes);
  size_ += bytes.size();
}

void ScratchFile::Read(std::size_t offset, std::span<std::byte> bytes) const {
  Transfer(pread, descriptor_, offset, bytes);
}

}  // namespace hydrastore::store
