#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

namespace hydrastore::align {

template <typename Item>
std::size_t HeapBytes(const std::vector<Item>& items) {
  return items.capacity() * sizeof(Item);
}

inline std::size_t HeapBytes(float /*value*/) { return 0; }

// Values by dense number, each loaded when it is first asked for. Any number of threads may Get at
// once, and a hit is one load without a lock; everything else needs the table to itself.
// `HeapBytes(value)` tells what a value owns.
template <typename Value>
class LazyTable {
 public:
  LazyTable() = default;
  LazyTable(const LazyTable&) = delete;
  LazyTable& operator=(const LazyTable&) = delete;
  ~LazyTable() { Clear(); }

  void Grow(std::size_t size) {
    if (size > slots_.size()) slots_.resize(size);
  }

  template <typename Load>
  Value& Get(std::uint32_t number, Load load) const {
    Value* value = std::atomic_ref(slots_[number]).load(std::memory_order_acquire);
    return value != nullptr ? *value : Fill(number, load);
  }

  void Drop(std::uint32_t number) {
    const std::unique_ptr<Value> value(std::exchange(slots_[number], nullptr));
    if (value) bytes_ -= Bytes(*value);
  }

  void Clear() {
    for (Value*& slot : slots_) delete std::exchange(slot, nullptr);
    bytes_ = 0;
  }

  // Accounts for a value that changed its size in place.
  void Resized(std::size_t bytes_before, std::size_t bytes_after) {
    if (bytes_after != bytes_before) bytes_ += bytes_after - bytes_before;
  }

  [[nodiscard]] std::size_t bytes() const { return bytes_; }
  [[nodiscard]] std::uint64_t loads() const { return loads_; }

 private:
  static std::size_t Bytes(const Value& value) {
    constexpr std::size_t kAllocatorOverhead = 48;
    return sizeof value + HeapBytes(value) + kAllocatorOverhead;
  }

  template <typename Load>
  [[gnu::noinline]] Value& Fill(std::uint32_t number, Load load) const {
    auto loaded = std::make_unique<Value>(load());
    Value* rival = nullptr;
    if (!std::atomic_ref(slots_[number]).compare_exchange_strong(rival, loaded.get()))
      return *rival;
    bytes_ += Bytes(*loaded);
    ++loads_;
    return *loaded.release();
  }

  mutable std::vector<Value*> slots_;                       // Owned.
  alignas(64) mutable std::atomic<std::size_t> bytes_ = 0;  // Off the line that every hit reads.
  mutable std::atomic<std::uint64_t> loads_ = 0;
};

}  // namespace hydrastore::align
