#include <string>

#include "hydrastore/database.h"
#include "tools/cli/commands.h"
#include "tools/cli/evaluate.h"
#include "tools/cli/export.h"
#include "tools/cli/inputs.h"
#include "tools/cli/opening.h"
#include "tools/cli/or_throw.h"
#include "tools/cli/output.h"
#include "tools/cli/reports.h"
#include "tools/cli/terminal.h"

namespace hydrastore::cli {
namespace {

// Prints the reports on one entity, of which there is one for each graph that it is aligned with.
template <typename Report>
ExitStatus PrintEach(Result<std::vector<Report>> result, bool json) {
  if (!result.ok() && result.error().code == ErrorCode::kNoSuchEntity) {
    Say(result.error().message);
    return ExitStatus::kNoSuchEntity;
  }
  std::string text;
  for (const Report& report : OrThrow(std::move(result))) {
    if (!json && !text.empty()) text += '\n';
    text += Render(report, json);
  }
  if (text.empty()) Say("the store has no second graph, so nothing is aligned yet");
  Print(text);
  return ExitStatus::kDone;
}

}  // namespace

ExitStatus Run(const GetCommand& command) {
  const Database database = OpenForAnswers(command.store);
  ExitStatus status = ExitStatus::kDone;
  for (const std::string& id : command.ids) {
    Result<Alignment> alignment = database.Get(command.graph, id, command.top);
    if (!alignment.ok() && alignment.error().code == ErrorCode::kNoSuchEntity) {
      Say(alignment.error().message);
      status = ExitStatus::kNoSuchEntity;
    } else {
      Print(Render(OrThrow(std::move(alignment)), command.json));
    }
  }
  return status;
}

ExitStatus Run(const ExplainCommand& command) {
  return PrintEach(
      OpenForAnswers(command.store).Explain(command.graph, command.id, command.other_id),
      command.json);
}

ExitStatus Run(const InspectCommand& command) {
  const Database database = OpenForAnswers(command.store);
  if (command.graph) return PrintEach(database.Inspect(*command.graph, command.id), command.json);
  Print(Render(OrThrow(database.Inspect()), command.json));
  return ExitStatus::kDone;
}

ExitStatus Run(const ExportCommand& command) {
  Output output(command.links.output.file);
  const Database database = OpenForAnswers(command.store);
  Export(database, command.graphs, command.links, output);
  return ExitStatus::kDone;
}

ExitStatus Run(const EvalCommand& command) {
  const std::vector<formats::Link> gold = LoadGold(command);
  const Scores scores = Evaluate(OpenForAnswers(command.store), command.graphs, gold);
  Print(Render(scores, command.json));
  return ExitStatus::kDone;
}

ExitStatus Run(const StatusCommand& command) {
  Print(Render(OrThrow(OpenToRead(command.store).GetStatus()), command.json));
  return ExitStatus::kDone;
}

}  // namespace hydrastore::cli
