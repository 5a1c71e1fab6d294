#pragma once

#include <absl/functional/function_ref.h>

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace hydrastore::align {

// Runs loops on a fixed number of threads, the caller's among them. One loop runs at a time.
class WorkerPool {
 public:
  using Body = absl::FunctionRef<void(unsigned worker, std::size_t index)>;

  // 0 is one for each core.
  explicit WorkerPool(unsigned workers = 0);

  [[nodiscard]] unsigned size() const { return workers_; }

  // Calls `body` for each index below `count`, and rethrows the first exception.
  void ForEach(std::size_t count, Body body) { Run(count, 16, body); }

  // The same for a few calls, each of which is much work.
  void ForEachTask(std::size_t count, Body body) { Run(count, 1, body); }

 private:
  void Run(std::size_t count, std::size_t chunk, Body body);
  void Serve(const std::stop_token& stop, unsigned worker, std::uint64_t served);
  void Work(unsigned worker);

  unsigned workers_;
  std::mutex mutex_;
  std::condition_variable_any started_;
  std::condition_variable finished_;
  std::uint64_t loops_ = 0;
  unsigned busy_ = 0;
  const Body* body_ = nullptr;
  std::size_t count_ = 0;
  std::size_t chunk_ = 1;
  std::atomic<std::size_t> next_ = 0;
  std::exception_ptr failure_;
  std::vector<std::jthread> threads_;  // Last, so that they stop before the rest goes.
};

}  // namespace hydrastore::align
