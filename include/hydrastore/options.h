#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include "hydrastore/access.h"
#include "hydrastore/alignment.h"
#include "hydrastore/change.h"
#include "hydrastore/log.h"
#include "hydrastore/models.h"
#include "hydrastore/write.h"

namespace hydrastore {

struct Options {
  Access access = Access::kCreate;
  unsigned threads = 0;  // 0 is one for each core.

  // The most for all of its caches together, which fill only as far as the work needs. 0 is 6 GiB,
  // or half of the machine's or container's memory if that is less.
  std::size_t cache_bytes = 0;

  // A holder has threads of its own, which serve guests. With this, one also does the queued work.
  bool align_in_background = false;

  ModelOptions models{};  // None, unless they are named here.

  // A holder calls these on whichever thread aligns, one at a time, and in the background perhaps
  // before Open has returned. They must not write to the Database. `on_change` gets each change
  // since Open, in order, once it is published.
  std::function<void(const Progress&)> on_progress{};
  std::function<void(const LinkChange&)> on_change{};

  // Called on any thread, perhaps on several at once. It must not call the Database.
  LogSink on_log{};
};

// A place in a log of the caller's own. `log` is its name, which is spelt like an ID.
struct Token {
  std::string_view log;
  std::uint64_t offset = 0;
};

struct WriteOptions {
  bool align = true;    // Return once the answers are current. If false, the work is only queued.
  bool durable = true;  // Survive a power cut. If false, the write survives only a crash.

  // Of these parts, the write holds the graph's new whole, and only the difference is applied.
  // Facts that come with names, such as labels, replace the names too.
  Parts replace{};
  // Without this, a replacement that would remove most of the graph is refused, as kNeedsForce:
  // it is usually a truncated file.
  bool force = false;
  bool dry_run = false;  // Only report. A reader may do this too.

  // Committed with the write. A write whose offset is not past its log's last one is left out.
  std::optional<Token> token{};
};

}  // namespace hydrastore
