#pragma once

#include <cstddef>
#include <functional>

#include "hydrastore/access.h"
#include "hydrastore/alignment.h"
#include "hydrastore/change.h"

namespace hydrastore {

struct Options {
  Access access = Access::kCreate;
  unsigned threads = 0;                             // 0 is one for each core.
  std::size_t cache_bytes = std::size_t{1} << 30U;  // What the engine may keep in memory.

  // A holder has a thread of its own, which serves guests. With this, it also does the queued work.
  bool align_in_background = false;

  // A holder calls these on whichever thread aligns, one at a time. They may query the Database,
  // but must not write to it. `on_change` gets each change since Open, in order, once it is
  // published.
  std::function<void(const Progress&)> on_progress{};
  std::function<void(const LinkChange&)> on_change{};
};

struct WriteOptions {
  bool align = true;    // Return once the answers are current. If false, the work is only queued.
  bool durable = true;  // Survive a power cut. If false, the write survives only a crash.

  // The write is the graph's new whole, and only the difference is applied. Names, and name
  // vectors, are replaced only if it has any; facts unless it has nothing but those.
  bool replace = false;
  // Without this, a replacement that would remove most of the graph is refused, as kNeedsForce:
  // it is usually a truncated file.
  bool force = false;
  bool dry_run = false;  // Only report. A reader may do this too.
};

}  // namespace hydrastore
