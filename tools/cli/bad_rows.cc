#include "tools/cli/bad_rows.h"

#include <cerrno>
#include <filesystem>
#include <stdexcept>
#include <system_error>

#include "tools/cli/phrases.h"
#include "tools/cli/terminal.h"
#include "tools/formats/text/input.h"

namespace hydrastore::cli {
namespace {

using formats::Cat;

constexpr std::uint64_t kListed = 10;

void Check(bool succeeded, const std::string& path) {
  if (succeeded) return;
  throw std::system_error(errno, std::generic_category(),
                          Cat("cannot save the bad rows to ", path, " (see --rejects)"));
}

}  // namespace

void BadRows::Add(const formats::BadRow& row) {
  const std::scoped_lock lock(mutex_);
  if (++count_ <= kListed) {
    Say(row.Message());
  } else if (!skip_) {
    Fail(Cat("over ", kListed, " bad rows"));
  }
  if (!skip_) return;
  Rejects& rejects = rejects_[std::string(row.position.file)];
  ++rejects.rows;
  if (folder_) Save(row, rejects);
}

void BadRows::Finish() {
  if (!skip_ && count_ > 0) Fail(Count(count_, "bad row", "bad rows"));
  for (auto& [name, rejects] : rejects_) {
    if (folder_) Check(std::fclose(rejects.file.release()) == 0, rejects.path);
    Say(Cat(name, ": skipped ", Count(rejects.rows, "bad row", "bad rows"),
            folder_ ? Cat(", saved in ", rejects.path) : ""));
  }
}

// The file is like the one that the rows came from, so that it loads once they are mended.
void BadRows::Save(const formats::BadRow& row, Rejects& rejects) const {
  for (int attempt = 1; !rejects.file; ++attempt) {  // No file is ever replaced.
    const std::filesystem::path source = formats::UnpackedName(row.position.file);
    const std::string name = Cat(source.stem().string(), ".rejected",
                                 attempt > 1 ? Cat('-', attempt) : "", source.extension().string());
    rejects.path = (std::filesystem::path(*folder_) / name).lexically_normal();
    rejects.file.reset(std::fopen(rejects.path.c_str(), "wx"));
    Check(rejects.file || errno == EEXIST, rejects.path);
  }
  const std::size_t written = std::min(rejects.preamble_written, row.preamble.size());
  const std::string text = Cat(row.preamble.substr(written), row.text, '\n');
  rejects.preamble_written = row.preamble.size();
  Check(std::fwrite(text.data(), 1, text.size(), rejects.file.get()) == text.size(), rejects.path);
}

void BadRows::Fail(const std::string& count) const {
  throw std::runtime_error(count + ", so nothing was written; --skip-bad uses the other rows");
}

}  // namespace hydrastore::cli
