#include "tools/formats/line_reader.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <stdexcept>
#include <system_error>

namespace hydrastore::formats {
namespace {

constexpr unsigned kChunkBytes = 256 * 1024;
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

// zlib passes through what does not start as gzip.
gzFile Open(const std::string& path) {
  return path == kStandardInput ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path.c_str(), "rb");
}

}  // namespace

LineReader::LineReader(const std::string& path)
    : name_(path == kStandardInput ? "standard input" : path), file_(Open(path), gzclose) {
  if (!file_) throw std::system_error(errno, std::generic_category(), name_);
  gzbuffer(file_.get(), kChunkBytes / 2);
  buffer_.resize(kMaxLineBytes + kChunkBytes);
}

bool LineReader::Next(std::string_view& line) {
  std::size_t end = unread_.find('\n');
  while (end == std::string_view::npos && unread_.size() <= kMaxLineBytes && Refill()) {
    end = unread_.find('\n');
  }
  if (unread_.empty()) return false;

  ++line_number_;
  line = unread_.substr(0, end);
  if (line.size() > kMaxLineBytes) {
    Fail("the line is longer than " + std::to_string(kMaxLineBytes) + " bytes");
  }
  unread_.remove_prefix(std::min(line.size() + 1, unread_.size()));
  // On any line, because files that are joined keep their marks.
  if (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
  while (line.ends_with('\r')) line.remove_suffix(1);
  return true;
}

bool LineReader::Refill() {
  const std::size_t kept = unread_.size();
  if (kept > 0) std::memmove(buffer_.data(), unread_.data(), kept);
  const int count = gzread(file_.get(), buffer_.data() + kept, kChunkBytes);

  // A truncated stream reads like one that ended; only gzerror tells them apart.
  int status = Z_OK;
  gzerror(file_.get(), &status);
  if (status == Z_ERRNO) throw std::system_error(errno, std::generic_category(), name_);
  if (status == Z_BUF_ERROR) throw std::runtime_error(name_ + ": the gzip data is cut short");
  if (status != Z_OK) throw std::runtime_error(name_ + ": the gzip data is corrupt");

  unread_ = {buffer_.data(), kept + count};
  return count > 0;
}

std::string LineReader::Position() const {
  return line_number_ == 0 ? name_ : name_ + ':' + std::to_string(line_number_);
}

void LineReader::Fail(std::string_view cause) const {
  throw std::runtime_error(Position().append(": ").append(cause));
}

}  // namespace hydrastore::formats
