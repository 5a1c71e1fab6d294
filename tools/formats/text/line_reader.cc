#include "tools/formats/text/line_reader.h"

#include <algorithm>
#include <stdexcept>

#include "tools/formats/text/ascii.h"

namespace hydrastore::formats {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

}  // namespace

LineReader::LineReader(const Input& input) : input_(input), bytes_(input.Open()) {
  Refill();
  if (!Contains(buffer_, '\n')) line_end_ = '\r';  // As old Macs write.
}

bool LineReader::Next(std::string_view& line) {
  if (bytes_ && buffer_.size() - place_.offset <= kMaxLineBytes) Refill();
  if (place_.offset == buffer_.size()) return false;
  line = Upcoming();
  if (line.size() > kMaxLineBytes) {
    throw std::runtime_error(Cat(input_.name(), ':', place_.lines + 1, ": the line is longer than ",
                                 kMaxLineBytes, " bytes"));
  }
  line = Take(line);
  after_first_ = place_;
  // On any line, because files that are joined keep their marks.
  if (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
  return true;
}

bool LineReader::Extend(std::string_view& line) {
  if (place_.offset == buffer_.size()) return false;
  const std::string_view next = Upcoming();
  const auto size = static_cast<std::size_t>(next.end() - line.begin());
  if (size + kByteOrderMark.size() > kMaxLineBytes) return false;
  line = {line.begin(), Take(next).end()};
  return true;
}

// Holds twice the limit, so that a line is always whole and seldom moved.
void LineReader::Refill() {
  buffer_.erase(0, place_.offset);
  place_.offset = 0;
  while (bytes_ && buffer_.size() <= 2 * kMaxLineBytes) {
    const std::string_view chunk = bytes_->Read();
    buffer_ += chunk;
    if (chunk.empty()) bytes_.reset();
  }
}

std::string_view LineReader::Upcoming() const {
  const std::string_view unread = std::string_view(buffer_).substr(place_.offset);
  return unread.substr(0, unread.find(line_end_));
}

std::string_view LineReader::Take(std::string_view line) {
  place_ = {std::min(place_.offset + line.size() + 1, buffer_.size()), place_.lines + 1};
  while (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

Sample TakeSample(const Input& input) {
  constexpr std::size_t kMaxLines = 1000;
  Sample sample;
  LineReader lines(input);
  std::size_t bytes = 0;
  for (std::string_view line; sample.size() < kMaxLines && bytes < kMaxLineBytes;) {
    if (!lines.Next(line)) break;
    if (Trimmed(line).empty()) continue;
    sample.push_back({lines.position().line, std::string(line)});
    bytes += line.size();
  }
  return sample;
}

}  // namespace hydrastore::formats
