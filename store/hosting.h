#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

#include "hydrastore/log.h"

namespace hydrastore::store {

std::size_t DefaultCacheBytes();

// What the program that opens a store grants it.
struct Hosting {
  // For RocksDB's blocks, and as much again for the records of look-ups.
  [[nodiscard]] std::size_t bytes_for_each_cache() const {
    return std::max(cache_bytes / 32, std::size_t{1} << 18U);
  }
  [[nodiscard]] std::size_t bytes_for_engines() const {
    return cache_bytes - std::min(cache_bytes, 2 * bytes_for_each_cache());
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
