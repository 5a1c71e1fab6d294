#include "tools/cli/command_line.h"

#include <CLI/CLI.hpp>
#include <memory>
#include <sstream>

#include "tools/cli/arguments/reading.h"
#include "tools/cli/arguments/serving.h"
#include "tools/cli/arguments/writing.h"
#include "tools/cli/help.h"
#include "tools/cli/output.h"
#include "tools/cli/terminal.h"
#include "tools/formats/text/input.h"

namespace hydrastore::cli {
namespace {

// Shows an option as "--top K", without CLI11's notes on its type and rules.
class PlainFormatter : public CLI::Formatter {
  std::string make_option_opts(const CLI::Option* option) const override {
    if (option->get_positional() || option->get_items_expected() == 0) return "";
    const std::string type = option->get_type_name();
    return ' ' + type.substr(0, type.find(':'));
  }
};

void CheckStandardInputIsReadOnce(const CLI::App& app) {
  std::ptrdiff_t uses = 0;
  for (const CLI::Option* option : app.get_options()) {
    if (option->get_type_name() != "FILE") continue;
    uses += std::ranges::count(option->results(), formats::kStandardInput);
  }
  if (uses > 1) throw CLI::ValidationError("only one file can be standard input (-)");
}

template <typename Command>
void AddCommand(CLI::App& program, const std::string& name, ExitStatus& status) {
  const auto command = std::make_shared<Command>();
  CLI::App& app = *program.add_subcommand(name)->group("Commands");
  Describe(app, *command);
  app.final_callback([command, &app, &status] {
    CheckStandardInputIsReadOnce(app);
    status = Run(*command);
  });
}

}  // namespace

ExitStatus RunCommandLine(int argc, const char* const* argv) {
  CLI::App program("Keeps the entities of temporal knowledge graphs aligned.", "hydrastore");
  program.formatter(std::make_shared<PlainFormatter>());
  program.set_version_flag("--version", "hydrastore " HYDRASTORE_VERSION);
  program.footer(help::kProgram)->require_subcommand(0, 1);

  ExitStatus status = ExitStatus::kUsage;
  AddCommand<MatchCommand>(program, "match", status);
  AddCommand<IngestCommand>(program, "ingest", status);
  AddCommand<RetractCommand>(program, "retract", status);
  AddCommand<LinkCommand>(program, "link", status);
  AddCommand<AlignCommand>(program, "align", status);
  AddCommand<GetCommand>(program, "get", status);
  AddCommand<ExplainCommand>(program, "explain", status);
  AddCommand<ExportCommand>(program, "export", status);
  AddCommand<ReviewCommand>(program, "review", status);
  AddCommand<FactsCommand>(program, "facts", status);
  AddCommand<EvalCommand>(program, "eval", status);
  AddCommand<StatusCommand>(program, "status", status);
  AddCommand<InspectCommand>(program, "inspect", status);
  AddCommand<ChangesCommand>(program, "changes", status);
  AddCommand<VerifyCommand>(program, "verify", status);
  AddCommand<BackupCommand>(program, "backup", status);
  AddCommand<ServeCommand>(program, "serve", status);

  try {
    program.parse(argc, argv);
    if (program.get_subcommands().empty()) std::cerr << program.help();
  } catch (const CLI::Success& request) {  // For the help or the version.
    std::ostringstream text;
    program.exit(request, text);
    Print(text.str());
    status = ExitStatus::kDone;
  } catch (const CLI::ParseError& error) {
    const auto chosen = program.get_subcommands();
    const std::string command = chosen.empty() ? "" : chosen.front()->get_name() + ' ';
    Say(std::string(error.what()) + "; see hydrastore " + command + "--help");
  }
  return status;
}

}  // namespace hydrastore::cli
