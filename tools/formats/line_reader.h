#pragma once

#include <zlib.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace hydrastore::formats {

inline constexpr std::string_view kStandardInput = "-";

// Room for a row whose every cell is as long as the library allows, and for further columns.
inline constexpr std::size_t kMaxLineBytes = std::size_t{1} << 20U;

// Streams the lines of a file, plain or gzipped. Every failure is a std::runtime_error whose
// message starts with the file's name.
class LineReader {
 public:
  explicit LineReader(const std::string& path);

  // Gives the next line, without its line end or a byte order mark. It is valid until the next
  // call. False at the end of the file.
  bool Next(std::string_view& line);

  // "file:line" of the last line given, or "file" before the first.
  [[nodiscard]] std::string Position() const;

  // Throws "file:line: cause".
  [[noreturn]] void Fail(std::string_view cause) const;

 private:
  // Appends to the unread bytes. False at the end of the file.
  bool Refill();

  std::string name_;
  std::unique_ptr<gzFile_s, int (*)(gzFile)> file_;
  std::vector<char> buffer_;
  std::string_view unread_;
  std::uint64_t line_number_ = 0;
};

}  // namespace hydrastore::formats
