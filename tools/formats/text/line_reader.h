#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tools/formats/observer.h"
#include "tools/formats/text/input.h"

namespace hydrastore::formats {

// Room for a row whose every cell is as long as the library allows, and for further columns.
inline constexpr std::size_t kMaxLineBytes = std::size_t{1} << 20U;

// Streams the lines of an Input, which must outlive it.
class LineReader {
 public:
  explicit LineReader(const Input& input);

  // Gives the next line, without its line end or a byte order mark. It is valid until the next
  // call. False at the end of the file.
  bool Next(std::string_view& line);

  // Lengthens the last line by the one after it, unless there is none or that passes the limit.
  bool Extend(std::string_view& line);

  // Gives back all that Extend has taken since Next.
  void Rewind() { place_ = after_first_; }

  // Of the line that Next gave.
  [[nodiscard]] Position position() const { return {input_.name(), after_first_.lines}; }

 private:
  struct Place {
    std::size_t offset = 0;
    std::uint64_t lines = 0;
  };

  void Refill();
  [[nodiscard]] std::string_view Upcoming() const;
  std::string_view Take(std::string_view line);

  const Input& input_;
  Bytes bytes_;  // Null once they have ended.
  std::string buffer_;
  char line_end_ = '\n';
  Place place_;
  Place after_first_;
};

struct Line {
  std::uint64_t number;
  std::string text;
};

// The first lines that are not blank, by which a file's format is told.
using Sample = std::vector<Line>;
Sample TakeSample(const Input& input);

}  // namespace hydrastore::formats
