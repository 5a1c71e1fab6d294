// The commands that are about a store as a whole.

#include <chrono>
#include <string>
#include <thread>

#include "tools/cli/commands.h"
#include "tools/cli/opening.h"
#include "tools/cli/or_throw.h"
#include "tools/cli/output.h"
#include "tools/cli/reports.h"
#include "tools/cli/terminal.h"

namespace hydrastore::cli {

ExitStatus Run(const ChangesCommand& command) {
  if (command.trim) {
    OrThrow(OpenToWrite(command.store, Access::kWrite, 1).TrimChanges(*command.trim));
    const std::string seq = std::to_string(*command.trim);
    Print(Render(DoneReport{"trimmed", seq, "dropped the changes up to " + seq}, command.json));
    return ExitStatus::kDone;
  }
  Database database = command.follow ? OpenToRead(command.store) : OpenForAnswers(command.store);
  Output output;
  const bool escapes = output.IsTerminal() && !command.json;
  // The header waits for the first look at the feed, so that a wrong number prints nothing.
  std::string header =
      command.json ? "" : "seq\ttype\tsource_graph\tsource\ttarget_graph\ttarget\tconfidence\n";
  for (std::uint64_t since = command.since;;) {
    since = OrThrow(database.Changes(since, [&](LinkChange change) {
      for (std::string* text :
           {&change.source_graph, &change.source, &change.target_graph, &change.target}) {
        if (escapes) *text = Printable(*text);
      }
      output.Write(std::exchange(header, "") + Render(change, command.json));
    }));
    output.Write(std::exchange(header, ""));
    output.Commit();
    if (!command.follow) return ExitStatus::kDone;
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    OrThrow(database.Refresh());
  }
}

ExitStatus Run(const VerifyCommand& command) {
  const VerifyReport report{OrThrow(OpenToRead(command.store).Verify())};
  Print(Render(report, command.json));
  return report.problems.empty() ? ExitStatus::kDone : ExitStatus::kFailed;
}

ExitStatus Run(const BackupCommand& command) {
  OrThrow(OpenToRead(command.store).Backup(command.copy));
  Print(Render(DoneReport{"copy", command.copy, "copied the store to " + command.copy},
               command.json));
  return ExitStatus::kDone;
}

}  // namespace hydrastore::cli
