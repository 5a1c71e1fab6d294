#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>

#include "hydrastore/access.h"

namespace hydrastore::store {

inline constexpr int kFormatVersion = 1;

constexpr bool Holds(Access access) {
  return access == Access::kCreate || access == Access::kWrite;
}

bool IsVacant(const std::filesystem::path& folder);  // Missing or empty.

// Makes a file, or a folder's entries, survive a power cut.
void Sync(const std::filesystem::path& path);

// A store's folder, checked and, for a holder, locked. The FORMAT file is both the version and the
// lock. It is read before RocksDB is opened, so that what is not ours is never touched.
class Folder {
 public:
  Folder(std::filesystem::path path, Access access);

  // True until MarkCreated, also after a crash between the two.
  [[nodiscard]] bool is_new() const { return is_new_; }
  void MarkCreated();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::filesystem::path closing_note() const { return path_ / "CLOSED"; }
  [[nodiscard]] std::filesystem::path inbox() const { return path_ / "inbox"; }
  [[nodiscard]] std::filesystem::path index() const { return path_ / "index"; }
  [[nodiscard]] std::filesystem::path database() const { return path_ / "db"; }
  [[nodiscard]] std::filesystem::path staging() const { return path_ / "staging"; }

 private:
  struct Close {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
  };

  void ReadVersion(Access access);

  std::filesystem::path path_;
  std::unique_ptr<std::FILE, Close> marker_;
  bool is_new_ = false;
};

}  // namespace hydrastore::store
