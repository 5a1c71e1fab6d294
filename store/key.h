#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>

#include "store/types.h"

namespace hydrastore::store {

// The column families. docs/storage.md lists the keys of each.
enum class Family : std::uint8_t {
  kPublished,
  kFacts,
  kYears,
  kMonths,
  kDays,
  kPostings,
  kJudgements,
  kBeliefs,
  kClaims,
  kQueue,
  kVectors,
  kProjections,
  kBank,
  kFusion,
};
inline constexpr std::size_t kFamilyCount = 14;

// A column family and bytes within it. Numbers are big-endian, so keys sort as their parts do.
class Key {
 public:
  template <typename... Parts>
  explicit Key(Family family, const Parts&... parts) : family_(family) {
    (Append(parts), ...);
  }

  template <typename... Parts>
  [[nodiscard]] Key With(const Parts&... parts) const {
    Key longer = *this;
    (longer.Append(parts), ...);
    return longer;
  }

  [[nodiscard]] Family family() const { return family_; }
  [[nodiscard]] const std::string& bytes() const { return bytes_; }

 private:
  template <std::unsigned_integral Number>
  void Append(Number number) {
    for (int shift = 8 * sizeof(Number) - 8; shift >= 0; shift -= 8) {
      bytes_.push_back(static_cast<char>(number >> shift));
    }
  }
  void Append(char tag) { bytes_.push_back(tag); }
  void Append(std::string_view text) { bytes_.append(text); }
  void Append(Side side) { Append(static_cast<std::uint8_t>(side)); }
  void Append(Date date) { Append(static_cast<std::uint64_t>(date.bits()) ^ (1ULL << 63U)); }
  void Append(GraphPair pair) {
    Append(pair.source);
    Append(pair.target);
  }

  Family family_;
  std::string bytes_;
};

// The number that a key holds from `offset` on.
template <std::unsigned_integral Number>
Number NumberAt(std::string_view key, std::size_t offset) {
  Number number = 0;
  for (const char byte : key.substr(offset, sizeof number)) {
    number = number << 8U | static_cast<std::uint8_t>(byte);
  }
  return number;
}

}  // namespace hydrastore::store
