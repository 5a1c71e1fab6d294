#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace hydrastore::formats {

// What a reader has to tell along the way.
struct Observer {
  // Now and then, with the number of rows read since the last call.
  std::function<void(std::uint64_t rows)> on_rows = [](std::uint64_t) {};
  // For a part of the file that is left unused.
  std::function<void(const std::string& message)> on_warning = [](const std::string&) {};
};

}  // namespace hydrastore::formats
