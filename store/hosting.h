#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

#include "hydrastore/log.h"

namespace hydrastore::store {

std::size_t DefaultCacheBytes();

// What the program that opens a store grants it.
struct Hosting {
  [[nodiscard]] std::size_t bytes_for_records() const {
    return std::max(cache_bytes / 16, std::size_t{1} << 18U);
  }
  // For RocksDB. More gains nothing.
  [[nodiscard]] std::size_t bytes_for_blocks() const {
    return std::min(bytes_for_records(), std::size_t{1} << 25U);
  }
  [[nodiscard]] std::size_t bytes_for_engines() const {
    return cache_bytes - std::min(cache_bytes, bytes_for_records() + bytes_for_blocks());
  }

  // A sink that fails must not fail the work, least of all on one of RocksDB's threads.
  void Log(LogLevel level, std::string_view line) const noexcept {
    try {
      if (on_log) on_log(level, line);
    } catch (...) {  // NOLINT(bugprone-empty-catch)
    }
  }

  std::size_t cache_bytes = DefaultCacheBytes();
  LogSink on_log{};
};

}  // namespace hydrastore::store
