#pragma once

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <mutex>
#include <stop_token>
#include <thread>

#include "hydrastore/database.h"
#include "tools/server/latencies.h"

namespace hydrastore::server {

using Clock = std::chrono::steady_clock;

// The writes that the answers do not reflect yet. One thread waits for them on behalf of all
// requests, so that a request whose time runs out cancels no work. Any thread may call any method.
class Backlog {
 public:
  explicit Backlog(Database& database)
      : thread_([this, &database](const std::stop_token& stop) { Follow(database, stop); }) {}

  // Returns whether the answers came to reflect the write within `patience`.
  bool Await(std::uint64_t write, Clock::duration patience, const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    waiting_.push_back(Clock::now());
    newest_ = std::max(newest_, write);
    written_.notify_one();
    const auto is_aligned = [&] { return aligned_ >= write; };
    if (patience == Clock::duration::zero()) return is_aligned();
    return advanced_.wait_for(lock, stop, patience, is_aligned);
  }

  // The age of the oldest.
  [[nodiscard]] std::chrono::duration<double, std::milli> lag() const {
    const std::scoped_lock lock(mutex_);
    return waiting_.empty() ? Clock::duration::zero() : Clock::now() - waiting_.front();
  }

  // From a write's commit until the answers reflected it.
  [[nodiscard]] const Latencies& latencies() const { return latencies_; }

 private:
  void Follow(Database& database, const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (written_.wait(lock, stop, [&] { return !waiting_.empty(); }) && !stop.stop_requested()) {
      const std::uint64_t write = newest_;
      const std::size_t covered = waiting_.size();
      lock.unlock();
      const bool done = database.WaitFor(write, stop).ok();
      lock.lock();
      if (!done) {  // The store's own thread meets the same failure, and reports it.
        written_.wait_for(lock, stop, std::chrono::seconds(1), [] { return false; });
        continue;
      }
      for (std::size_t each = 0; each < covered; ++each, waiting_.pop_front()) {
        latencies_.Add(Clock::now() - waiting_.front());
      }
      aligned_ = write;
      advanced_.notify_all();
    }
  }

  mutable std::mutex mutex_;
  std::condition_variable_any written_;
  std::condition_variable_any advanced_;
  std::deque<Clock::time_point> waiting_;
  std::uint64_t newest_ = 0;
  std::uint64_t aligned_ = 0;
  Latencies latencies_;
  std::jthread thread_;  // Last, so that it stops before the rest goes.
};

}  // namespace hydrastore::server
