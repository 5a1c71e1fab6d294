#pragma once

#include <filesystem>
#include <stop_token>

namespace hydrastore::cli {

// A new folder that is removed, with all in it, when this goes or a signal ends the program.
class TemporaryFolder {
 public:
  // The folder's path is `prefix` and a few random characters.
  explicit TemporaryFolder(const std::filesystem::path& prefix);
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

// Makes SIGINT, SIGTERM and SIGHUP remove the temporary folders before they end the program, and
// holds SIGPIPE back while it lives. It must be made before any other thread starts.
class CleanUpOnSignals {
 public:
  CleanUpOnSignals();
  CleanUpOnSignals(const CleanUpOnSignals&) = delete;
  CleanUpOnSignals& operator=(const CleanUpOnSignals&) = delete;
  ~CleanUpOnSignals();
};

// From now on the first of those signals only requests this stop. A second ends the program.
std::stop_token StopOnSignal();

}  // namespace hydrastore::cli
