#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>

#include "store/tokens.h"

namespace hydrastore::store {

// The last commit that may have changed each token's postings, so that a cache of them outlasts
// the writes that do not concern it. Tokens share stamps, which at worst costs a needless read.
// Any thread may call any method.
class ChangeStamps {
 public:
  [[nodiscard]] std::uint64_t Of(Token token) const {
    return std::max(all_.load(), stamps_[Slot(token)].load());
  }

  // Call before `commit` is made.
  void Stamp(Token token, std::uint64_t commit) { stamps_[Slot(token)] = commit; }
  void StampAll(std::uint64_t commit) { all_ = commit; }

 private:
  static constexpr unsigned kSlotBits = 16;
  static std::size_t Slot(Token token) { return token.hash() >> (64 - kSlotBits); }

  std::array<std::atomic<std::uint64_t>, std::size_t{1} << kSlotBits> stamps_{};
  std::atomic<std::uint64_t> all_ = 0;
};

}  // namespace hydrastore::store
