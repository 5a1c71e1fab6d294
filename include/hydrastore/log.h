#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace hydrastore {

enum class LogLevel : std::uint8_t { kDebug, kInfo, kWarning, kError };

// Takes one line, without a line break. It may hold the names of folders and graphs as they are.
using LogSink = std::function<void(LogLevel level, std::string_view line)>;

}  // namespace hydrastore
