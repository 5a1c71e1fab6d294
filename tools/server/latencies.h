#pragma once

#include <absl/strings/str_format.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <mutex>
#include <string>
#include <vector>

namespace hydrastore::server {

// How long the latest of some kind of event took. Any thread may call any method.
class Latencies {
 public:
  void Add(std::chrono::duration<double, std::milli> time) {
    const std::scoped_lock lock(mutex_);
    if (recent_.size() < kKept) recent_.emplace_back();
    recent_[count_++ % kKept] = time.count();
  }

  [[nodiscard]] std::string Json() const {
    std::unique_lock lock(mutex_);
    std::vector<double> times = recent_;
    const std::uint64_t count = count_;
    lock.unlock();
    std::ranges::sort(times);
    const auto percentile = [&](std::size_t rank) {
      return times.empty() ? "null" : absl::StrFormat("%.3f", times[times.size() * rank / 100]);
    };
    return absl::StrFormat(R"({"count":%d,"median_ms":%s,"p99_ms":%s})", count, percentile(50),
                           percentile(99));
  }

 private:
  static constexpr std::size_t kKept = 1000;

  mutable std::mutex mutex_;
  std::vector<double> recent_;
  std::uint64_t count_ = 0;
};

}  // namespace hydrastore::server
