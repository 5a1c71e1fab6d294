#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace hydrastore::align {

// SplitMix64. The standard library's distributions differ between its implementations, and its
// engines are slow to seed.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) { state_ = Next(); }

  std::uint64_t Next() {
    std::uint64_t bits = state_ += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30U) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27U) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31U;
  }
  std::uint32_t Below(std::size_t limit) {
    return static_cast<std::uint32_t>((Next() >> 32U) * limit >> 32U);
  }
  float Fraction() { return static_cast<float>(Next() >> 40U) * 0x1p-24F; }

  template <typename Item>
  void Shuffle(std::vector<Item>& items) {
    for (std::size_t left = items.size(); left > 1; --left) {
      std::swap(items[left - 1], items[Below(left)]);
    }
  }

 private:
  std::uint64_t state_;
};

// At most `count` of the items, evenly spaced. Entities are numbered by a hash, so this is fair.
template <typename Item>
std::vector<Item> EvenSample(std::vector<Item> items, std::size_t count) {
  const std::size_t all = items.size();
  if (all <= count) return items;
  for (std::size_t at = 0; at < count; ++at) items[at] = items[at * all / count];
  items.resize(count);
  return items;
}

}  // namespace hydrastore::align
