#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "tools/cli/commands.h"

namespace hydrastore::cli {

struct ServeCommand {
  std::string store;
  std::string host = "127.0.0.1";
  std::uint16_t port = 7411;
  std::vector<std::string> origins;
  std::size_t max_body_mib = 16;
  unsigned timeout_seconds = 30;
  std::size_t cache_mib = 0;
  unsigned threads = 0;
  bool json = false;
};

ExitStatus Run(const ServeCommand& command);

}  // namespace hydrastore::cli
