#pragma once

#include <cstdint>

namespace hydrastore {

// One Database at a time holds a store, by kCreate or kWrite. Any number of others, in any process,
// may be readers and guests beside it.
enum class Access : std::uint8_t {
  kCreate,  // Read and write; makes the store where the folder is missing or empty.
  kWrite,   // Read and write a store that exists.
  kRead,    // Read the store as it stands at Open, or at the last Refresh.
  // Read likewise, and write by way of the store's inbox: each call waits for the holder to do it
  // or, if there is none, holds the store for that long.
  kGuest,
};

}  // namespace hydrastore
