#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "tools/cli/temporary_folder.h"

namespace hydrastore::cli {

// Where results go: standard output, or a file that is replaced only by a whole result. Every
// failure throws, and a path that cannot be written fails at once.
class Output {
 public:
  explicit Output(const std::optional<std::string>& path = std::nullopt);

  [[nodiscard]] bool IsTerminal() const;
  [[nodiscard]] bool is_standard() const { return stream_.get() == stdout; }
  void Write(std::string_view text);
  void Commit();

 private:
  void OpenDraftOf(const std::filesystem::path& file);
  void Check(bool succeeded) const;

  std::string name_ = "standard output";
  std::filesystem::path destination_;
  std::optional<TemporaryFolder> drafts_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream_{stdout, std::fflush};
};

// Writes a whole result to standard output.
void Print(std::string_view text);

}  // namespace hydrastore::cli
