#pragma once

#include <cstddef>
#include <span>

namespace hydrastore::store {

// A nameless file in the system's temporary folder, which not even a crash leaves behind.
class ScratchFile {
 public:
  ScratchFile();
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile();

  // Adds all of the bytes or, if it throws, none.
  void Append(std::span<const std::byte> bytes);
  void Read(std::size_t offset, std::span<std::byte> bytes) const;
  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  int descriptor_;
  std::size_t size_ = 0;
};

}  // namespace hydrastore::store
