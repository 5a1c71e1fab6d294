#include "tools/cli/serve_command.h"

#include <cstdlib>
#include <stdexcept>

#include "tools/cli/output.h"
#include "tools/cli/reports.h"
#include "tools/cli/temporary_folder.h"
#include "tools/cli/terminal.h"
#include "tools/server/http.h"
#include "tools/server/service.h"

namespace hydrastore::cli {

ExitStatus Run(const ServeCommand& command) {
  const char* token = std::getenv("HYDRASTORE_TOKEN");
  std::optional<server::Gate> gate;
  try {
    gate.emplace(command.host, token == nullptr ? std::nullopt : std::optional<std::string>(token),
                 command.origins);
  } catch (const std::invalid_argument& misuse) {
    Say(misuse.what());
    return ExitStatus::kUsage;
  }
  const std::stop_token stop = StopOnSignal();
  const server::Limits limits{command.max_body_mib << 20U,
                              std::chrono::seconds(command.timeout_seconds)};
  // First, so that a port in use leaves no new store behind.
  server::Listener listener(command.host, command.port);
  const auto say = [](LogLevel level, std::string_view line) {
    if (level >= LogLevel::kWarning) Say(line);
  };
  server::Service service(
      command.store,
      {.threads = command.threads, .cache_bytes = command.cache_mib << 20U, .on_log = say},
      limits.time, stop);
  Print(Render(DoneReport{"url", listener.url(), "listening on " + listener.url()}, command.json));
  server::Serve(listener, *gate, limits, std::bind_front(&server::Service::Answer, &service), stop);
  return ExitStatus::kDone;
}

}  // namespace hydrastore::cli
