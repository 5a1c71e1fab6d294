#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

namespace hydrastore::formats {

inline constexpr std::size_t kChunkBytes = std::size_t{256} << 10U;

class ByteStream {
 public:
  virtual ~ByteStream() = default;

  // At most kChunkBytes, valid until the next call. Empty at the end.
  virtual std::string_view Read() = 0;
};

// Each of these throws a std::runtime_error that starts with `name` where the data is damaged.
using Bytes = std::unique_ptr<ByteStream>;
Bytes Gunzip(Bytes source, const std::string& name);
Bytes Unzstd(Bytes source, const std::string& name);
Bytes ToUtf8(Bytes source, const std::string& name, const std::string& charset);

bool IsUtf8(std::string_view text);

inline constexpr std::string_view kNotUtf8 =
    "this is not UTF-8 text; name its charset with --encoding, such as windows-1252 or utf-16";

}  // namespace hydrastore::formats
