#include "store/hosting.h"

#include <unistd.h>

#include <fstream>

namespace hydrastore::store {

std::size_t DefaultCacheBytes() {
  auto memory = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  // A container's limit, under either version of control groups.
  for (const char* file :
       {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
    if (std::size_t limit = 0; std::ifstream(file) >> limit) memory = std::min(memory, limit);
  }
  return std::min(memory / 2, std::size_t{6} << 30U);
}

}  // namespace hydrastore::store
