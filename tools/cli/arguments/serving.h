#pragma once

#include "tools/cli/arguments/common.h"
#include "tools/cli/help.h"
#include "tools/cli/serve_command.h"

namespace hydrastore::cli {

inline void Describe(CLI::App& app, ServeCommand& command) {
  app.description("Take writes and answer queries, as JSON over HTTP")->footer(help::kServe);
  AddStore(app, command.store);
  const auto add_number = [&](const char* name, auto& value, int least, int most,
                              const char* about) {
    app.add_option(name, value, about + (" (default: " + std::to_string(value) + ')'))
        ->type_name("N")
        ->check(CLI::Range(least, most));
  };
  app.add_option("--host", command.host, "The IP address to listen on (default: 127.0.0.1)")
      ->type_name("IP");
  add_number("--port", command.port, 0, 65'535, "The port, or 0 for any that is free");
  AddRepeatable(app, "--allow-origin", command.origins, "Let the web pages of this origin read")
      ->type_name("ORIGIN");
  add_number("--max-body", command.max_body_mib, 1, 1024, "The largest body, in MiB");
  add_number("--timeout", command.timeout_seconds, 1, 3600, "Seconds to send, wait or receive");
  app.add_option("--cache", command.cache_mib, "The most MiB for the caches (default: up to 6144)")
      ->type_name("N")
      ->check(CLI::Range(1, 1 << 24));
  AddThreads(app, command.threads);
  AddJson(app, command.json);
}

}  // namespace hydrastore::cli
