#include "tools/cli/output.h"

#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "tools/cli/terminal.h"

namespace hydrastore::cli {
namespace {

namespace fs = std::filesystem;

constexpr char kDraftName[] = "draft";

}  // namespace

Output::Output(const std::optional<std::string>& path) {
  if (!path || *path == "-") return;
  name_ = *path;
  std::error_code unknown;  // Then opening the path tells the cause.
  const fs::file_type type = fs::status(name_, unknown).type();
  const bool is_new = type == fs::file_type::not_found && fs::path(name_).has_filename();
  if (is_new || type == fs::file_type::regular) {
    OpenDraftOf(fs::weakly_canonical(fs::absolute(name_)));
  } else {  // A device or a pipe cannot be replaced.
    stream_ = {std::fopen(name_.c_str(), "w"), std::fclose};
  }
  Check(stream_ != nullptr);
}

void Output::OpenDraftOf(const fs::path& file) {
  Check(access(file.c_str(), W_OK) == 0 || errno == ENOENT);
  destination_ = file;
  // Beside the file, because a rename is atomic only within a file system.
  const fs::path draft = drafts_.emplace(file.parent_path() / ".hydrastore-").path() / kDraftName;
  stream_ = {std::fopen(draft.c_str(), "w"), std::fclose};
  if (stream_ && fs::exists(file)) fs::permissions(draft, fs::status(file).permissions());
}

bool Output::IsTerminal() const { return isatty(fileno(stream_.get())) == 1; }

void Output::Write(std::string_view text) {
  Check(std::fwrite(text.data(), 1, text.size(), stream_.get()) == text.size());
}

void Output::Commit() {
  Check(std::fflush(stream_.get()) == 0);
  if (!drafts_) return;
  Check(fsync(fileno(stream_.get())) == 0);
  Check(std::rename((drafts_->path() / kDraftName).c_str(), destination_.c_str()) == 0);
}

void Output::Check(bool succeeded) const {
  if (!succeeded) throw std::system_error(errno, std::generic_category(), "cannot write " + name_);
}

void Print(std::string_view text) {
  ClearProgress();
  Output output;
  output.Write(text);
  output.Commit();
}

}  // namespace hydrastore::cli
