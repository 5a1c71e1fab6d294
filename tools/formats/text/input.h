#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "tools/formats/text/decoding.h"

namespace hydrastore::formats {

inline constexpr std::string_view kStandardInput = "-";

// A file that can be read from its start any number of times. What comes from a pipe is kept in
// the system's temporary folder for that. Every failure is a std::runtime_error whose message
// starts with the file's name.
class Input {
 public:
  explicit Input(const std::string& path, std::string encoding = "");

  // Plain text that is in memory, and must stay there. It is never taken for packed data.
  static Input InMemory(std::string name, std::string_view text);

  [[nodiscard]] const std::string& name() const { return name_; }

  // Its text, unpacked and in UTF-8.
  [[nodiscard]] Bytes Open() const;

 private:
  class Source;
  class Cursor;
  Input() = default;

  std::string name_;
  std::string encoding_;
  std::optional<std::string_view> text_;
  std::shared_ptr<Source> pipe_;  // A plain file is opened anew each time, and has none.
};

// The file's name without its folder, and without ".gz" or ".zst".
std::string UnpackedName(std::string_view path);

}  // namespace hydrastore::formats
