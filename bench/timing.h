#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <numeric>
#include <vector>

namespace hydrastore::bench {

template <typename Work>
double Seconds(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

inline void PrintLatency(const char* what, std::vector<double> seconds) {
  if (seconds.empty()) return;
  std::ranges::sort(seconds);
  const double mean =
      std::reduce(seconds.begin(), seconds.end()) / static_cast<double>(seconds.size());
  std::printf("%-28s median %.2f ms, 99%% %.1f ms, mean %.2f ms, of %zu\n", what,
              1000 * seconds[seconds.size() / 2], 1000 * seconds[seconds.size() * 99 / 100],
              1000 * mean, seconds.size());
}

}  // namespace hydrastore::bench
