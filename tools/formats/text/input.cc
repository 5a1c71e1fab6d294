#include "tools/formats/text/input.h"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <span>
#include <system_error>
#include <utility>

#include "tools/formats/text/ascii.h"

namespace hydrastore::formats {
namespace {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

void Check(bool succeeded, const std::string& what) {
  if (!succeeded) throw std::system_error(errno, std::generic_category(), what);
}

File Own(std::FILE* file, const std::string& what) {
  Check(file != nullptr, what);
  return {file, std::fclose};
}

class TextStream final : public ByteStream {
 public:
  explicit TextStream(std::string_view text) : left_(text) {}

  std::string_view Read() override {
    const std::string_view chunk = left_.substr(0, kChunkBytes);
    left_.remove_prefix(chunk.size());
    return chunk;
  }

 private:
  std::string_view left_;
};

}  // namespace

class Input::Source {
 public:
  Source(std::FILE* file, const std::string& name) : file_(Own(file, name)), name_(name) {}

  void KeepCopy() {
    std::string path = std::filesystem::temp_directory_path() / "hydrastore-XXXXXX";
    copy_name_ = name_ + ": cannot keep a copy in the temporary folder";
    const int descriptor = mkstemp(path.data());
    Check(descriptor >= 0 && unlink(path.c_str()) == 0, copy_name_);
    copy_ = Own(fdopen(descriptor, "w+"), copy_name_);
  }

  // Fills `out` unless the end comes first. Only with a copy may `offset` go back.
  std::size_t Read(std::uint64_t offset, std::span<char> out) {
    if (copy_) Check(fseeko(copy_.get(), static_cast<off_t>(offset), SEEK_SET) == 0, copy_name_);
    const bool is_old = offset < taken_;
    std::FILE* from = is_old ? copy_.get() : file_.get();
    if (std::feof(from) != 0) return 0;
    const std::size_t count = std::fread(out.data(), 1, out.size(), from);
    Check(std::ferror(from) == 0, name_);
    if (is_old) return count;
    if (copy_) Check(std::fwrite(out.data(), 1, count, copy_.get()) == count, copy_name_);
    taken_ += count;
    return count;
  }

 private:
  File file_;
  std::string name_;
  File copy_{nullptr, std::fclose};
  std::string copy_name_;
  std::uint64_t taken_ = 0;
};

class Input::Cursor final : public ByteStream {
 public:
  explicit Cursor(std::shared_ptr<Source> source) : source_(std::move(source)), first_(Fetch()) {}

  [[nodiscard]] bool StartsWith(std::string_view magic) const { return first_.starts_with(magic); }

  std::string_view Read() override { return first_.empty() ? Fetch() : std::exchange(first_, {}); }

 private:
  std::string_view Fetch() {
    const std::size_t count = source_->Read(offset_, chunk_);
    offset_ += count;
    return {chunk_.data(), count};
  }

  std::shared_ptr<Source> source_;
  std::uint64_t offset_ = 0;
  std::array<char, kChunkBytes> chunk_;
  std::string_view first_;
};

Input::Input(const std::string& path, std::string encoding)
    : name_(path == kStandardInput ? "standard input" : path), encoding_(std::move(encoding)) {
  std::error_code unknown;  // Then opening the path tells the cause.
  if (path != kStandardInput && std::filesystem::is_regular_file(path, unknown)) return;
  pipe_ = std::make_shared<Source>(
      path == kStandardInput ? fdopen(dup(STDIN_FILENO), "r") : std::fopen(path.c_str(), "r"),
      name_);
  pipe_->KeepCopy();
}

Input Input::InMemory(std::string name, std::string_view text) {
  Input input;
  input.name_ = std::move(name);
  input.text_ = text;
  return input;
}

Bytes Input::Open() const {
  if (text_) return std::make_unique<TextStream>(*text_);
  auto cursor = std::make_unique<Cursor>(
      pipe_ ? pipe_ : std::make_shared<Source>(std::fopen(name_.c_str(), "r"), name_));
  const bool is_gzip = cursor->StartsWith("\x1F\x8B");
  // The second is the skippable frame that pzstd starts with.
  const bool is_zstd = cursor->StartsWith("\x28\xB5\x2F\xFD") || cursor->StartsWith("P*M\x18");
  Bytes bytes = std::move(cursor);
  if (is_gzip) bytes = Gunzip(std::move(bytes), name_);
  if (is_zstd) bytes = Unzstd(std::move(bytes), name_);
  if (!encoding_.empty()) bytes = ToUtf8(std::move(bytes), name_, encoding_);
  return bytes;
}

std::string UnpackedName(std::string_view path) {
  const std::filesystem::path file(path);
  const std::string extension = Lower(file.extension().string());
  return extension == ".gz" || extension == ".zst" ? file.stem() : file.filename();
}

}  // namespace hydrastore::formats
