#include "align/worker_pool.h"

#include <algorithm>
#include <utility>

namespace hydrastore::align {

WorkerPool::WorkerPool(unsigned workers)
    : workers_(workers > 0 ? workers : std::max(1U, std::thread::hardware_concurrency())) {}

void WorkerPool::Run(std::size_t count, std::size_t chunk, Body body) {
  if (count < 4 * chunk - 2) {  // Too little to wake the threads for.
    for (std::size_t index = 0; index < count; ++index) body(0, index);
    return;
  }
  std::unique_lock lock(mutex_);
  while (threads_.size() + 1 < workers_) {
    const auto worker = static_cast<unsigned>(threads_.size() + 1);
    threads_.emplace_back([this, worker, served = loops_](const std::stop_token& stop) {
      Serve(stop, worker, served);
    });
  }
  body_ = &body;
  count_ = count;
  chunk_ = chunk;
  next_ = 0;
  busy_ = workers_ - 1;
  ++loops_;
  started_.notify_all();
  lock.unlock();
  Work(0);
  lock.lock();
  finished_.wait(lock, [this] { return busy_ == 0; });
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void WorkerPool::Serve(const std::stop_token& stop, unsigned worker, std::uint64_t served) {
  std::unique_lock lock(mutex_);
  while (started_.wait(lock, stop, [&] { return loops_ != served; })) {
    served = loops_;
    lock.unlock();
    Work(worker);
    lock.lock();
    if (--busy_ == 0) finished_.notify_one();
  }
}

void WorkerPool::Work(unsigned worker) {
  try {
    for (std::size_t first = next_.fetch_add(chunk_); first < count_;
         first = next_.fetch_add(chunk_)) {
      for (std::size_t index = first; index < std::min(count_, first + chunk_); ++index) {
        (*body_)(worker, index);
      }
    }
  } catch (...) {
    const std::scoped_lock lock(mutex_);
    if (!failure_) failure_ = std::current_exception();
    next_ = count_;
  }
}

}  // namespace hydrastore::align
