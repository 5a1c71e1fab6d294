#pragma once

#include <cstdint>
#include <cstdio>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "tools/formats/observer.h"

namespace hydrastore::cli {

// What becomes of the bad rows of one command's files. Any thread may add one.
class BadRows {
 public:
  // Without `skip`, they fail the command. With it, they are saved in `folder`, if there is one.
  BadRows(bool skip, std::optional<std::string> folder) : skip_(skip), folder_(std::move(folder)) {}

  // Lists the first few. Unless they are to be skipped, it throws once there are more.
  void Add(const formats::BadRow& row);

  // Call when all is read. It throws if there were any, or says where they were saved.
  void Finish();

 private:
  struct Rejects {
    std::string path;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file{nullptr, std::fclose};
    std::size_t preamble_written = 0;
    std::uint64_t rows = 0;
  };

  void Save(const formats::BadRow& row, Rejects& rejects) const;
  [[noreturn]] void Fail(const std::string& count) const;

  bool skip_;
  std::optional<std::string> folder_;
  std::mutex mutex_;
  std::uint64_t count_ = 0;
  std::map<std::string, Rejects> rejects_;  // By the file that they came from.
};

}  // namespace hydrastore::cli
