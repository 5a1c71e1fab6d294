#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <utility>
#include <vector>

#include "store/failure.h"

namespace hydrastore::align {

[[noreturn, gnu::noinline]] inline void ThrowStrayNumber() {
  throw store::Failure(ErrorCode::kDamaged,
                       "the store is damaged: a record names an entity that does not exist");
}

template <typename Item>
std::size_t HeapBytes(const std::vector<Item>& items) {
  return items.capacity() * sizeof(Item);
}

inline std::size_t HeapBytes(float /*value*/) { return 0; }

template <typename Value>
concept MayBeBlank = requires(const Value& value) { value.blank(); };

// Values by dense number, each loaded when it is first asked for. Any number of threads may Get at
// once, and a hit is one load without a lock; everything else needs the table to itself.
// `HeapBytes(value)` tells what a value owns. Where a type has `blank()`, all such values are one
// object, which must not be changed.
template <typename Value>
class LazyTable {
 public:
  LazyTable() = default;
  LazyTable(const LazyTable&) = delete;
  LazyTable& operator=(const LazyTable&) = delete;
  ~LazyTable() { Clear(); }

  // The slots come zeroed from the system, so those that are never used cost nothing.
  void Grow(std::size_t size) {
    size_ = std::max(size_, size);
    if (size <= used_.size() * kSlotsInABlock) return;
    const std::size_t blocks = size / kSlotsInABlock * 5 / 4 + 1;
    Slots larger(static_cast<Value**>(std::calloc(blocks * kSlotsInABlock, sizeof(Value*))));
    if (!larger) throw std::bad_alloc();
    ForUsedSlots([&](std::size_t number) { larger[number] = slots_[number]; });
    used_.resize(blocks);
    slots_ = std::move(larger);
  }

  template <typename Load>
  Value& Get(std::uint32_t number, Load load) const {
    if (number >= size_) [[unlikely]]
      ThrowStrayNumber();
    Value* value = std::atomic_ref(slots_[number]).load(std::memory_order_acquire);
    return value != nullptr ? *value : Fill(number, load);
  }

  void Drop(std::uint32_t number) {
    if (number >= size_) ThrowStrayNumber();
    const std::unique_ptr<Value> value = Release(number);
    if (value) bytes_ -= Bytes(*value);
  }

  void Replace(std::uint32_t number, Value value) {
    Drop(number);
    Get(number, [&] { return std::move(value); });
  }

  void Clear() {
    ForUsedSlots([&](std::size_t number) { Release(number).reset(); });
    std::ranges::fill(used_, 0);
    bytes_ = 0;
  }

  // Accounts for a value that changed its size in place.
  void Resized(std::size_t bytes_before, std::size_t bytes_after) {
    if (bytes_after != bytes_before) bytes_ += bytes_after - bytes_before;
  }

  [[nodiscard]] std::size_t bytes() const { return bytes_; }
  [[nodiscard]] std::uint64_t loads() const { return loads_; }

 private:
  static constexpr std::size_t kSlotsInABlock = 512;

  struct Free {
    void operator()(Value** slots) const { std::free(static_cast<void*>(slots)); }
  };
  using Slots = std::unique_ptr<Value*[], Free>;

  void ForUsedSlots(auto visit) const {
    for (std::size_t block = 0; block < used_.size(); ++block) {
      if (used_[block] == 0) continue;
      for (std::size_t at = 0; at < kSlotsInABlock; ++at) visit(block * kSlotsInABlock + at);
    }
  }

  static Value* Blank() {
    if constexpr (MayBeBlank<Value>) {
      static Value blank;
      return &blank;
    }
    return nullptr;
  }

  std::unique_ptr<Value> Release(std::size_t number) {
    Value* value = std::exchange(slots_[number], nullptr);
    return std::unique_ptr<Value>(value == Blank() ? nullptr : value);
  }

  static std::size_t Bytes(const Value& value) {
    constexpr std::size_t kAllocatorOverhead = 48;
    return sizeof value + HeapBytes(value) + kAllocatorOverhead;
  }

  template <typename Load>
  [[gnu::noinline]] Value& Fill(std::uint32_t number, Load load) const {
    auto loaded = std::make_unique<Value>(load());
    if constexpr (MayBeBlank<Value>) {
      if (loaded->blank()) loaded.reset();
    }
    Value* value = loaded ? loaded.get() : Blank();
    Value* rival = nullptr;
    if (!std::atomic_ref(slots_[number]).compare_exchange_strong(rival, value)) return *rival;
    std::atomic_ref(used_[number / kSlotsInABlock]).store(1, std::memory_order_relaxed);
    if (loaded) bytes_ += Bytes(*loaded.release());
    ++loads_;
    return *value;
  }

  Slots slots_;  // The values are owned too.
  std::size_t size_ = 0;
  mutable std::vector<std::uint8_t> used_;                  // By block of slots.
  alignas(64) mutable std::atomic<std::size_t> bytes_ = 0;  // Off the line that every hit reads.
  mutable std::atomic<std::uint64_t> loads_ = 0;
};

}  // namespace hydrastore::align
