#include "tools/cli/command_line.h"

#include <CLI/CLI.hpp>
#include <memory>
#include <sstream>

#include "hydrastore/alignment.h"
#include "tools/cli/help.h"
#include "tools/cli/output.h"
#include "tools/cli/terminal.h"
#include "tools/formats/line_reader.h"

namespace hydrastore::cli {
namespace {

constexpr unsigned kMaxThreads = 1024;

// Shows an option as "--top K", without CLI11's notes on its type and rules.
class PlainFormatter : public CLI::Formatter {
  std::string make_option_opts(const CLI::Option* option) const override {
    if (option->get_positional() || option->get_items_expected() == 0) return "";
    const std::string type = option->get_type_name();
    return ' ' + type.substr(0, type.find(':'));
  }
};

// Takes one value or many, each as it was typed. CLI11's own lists split "[a,b]" at the comma.
CLI::Option* AddList(CLI::App& app, const std::string& name, std::vector<std::string>& values,
                     const std::string& about) {
  constexpr int kAny = CLI::detail::expected_max_vector_size;
  return app.add_option(name, values, about)
      ->expected(kAny, kAny)
      ->allow_extra_args(false)
      ->take_all();
}

// Takes one ID each time that it is given.
CLI::Option* AddRepeatable(CLI::App& app, const std::string& name, std::vector<std::string>& ids,
                           const std::string& about) {
  return app.add_option(name, ids, about)->type_name("ID")->allow_extra_args(false);
}

// Marks an option as a file to read.
void Input(CLI::Option* option) { option->type_name("FILE"); }

void AddStore(CLI::App& app, std::string& store) {
  app.add_option("STORE", store, "The store's folder")->required();
}

void AddGraphs(CLI::App& app, GraphPair& graphs) {
  app.add_option("SOURCE", graphs.source, "The graph of the source column")->required();
  app.add_option("TARGET", graphs.target, "The graph of the target column")->required();
}

void AddJson(CLI::App& app, bool& json) {
  app.add_flag("--json", json, "Print JSON, one object a line");
}

void AddThreads(CLI::App& app, unsigned& threads) {
  app.add_option("--threads", threads, "Threads that align (default: one for each core)")
      ->type_name("N")
      ->check(CLI::Range(1U, kMaxThreads));
}

void AddWriteFlags(CLI::App& app, WriteFlags& flags) {
  app.add_flag("--no-align", flags.no_align, "Only queue the work, for a later command to do");
  AddThreads(app, flags.threads);
  AddJson(app, flags.json);
}

void AddDryRun(CLI::App& app, WriteFlags& flags) {
  app.add_flag("--dry-run", flags.dry_run, "Count what would change, and change nothing");
}

void AddTop(CLI::App& app, std::size_t& top) {
  app.add_option("--top", top, "List the best K candidates, accepted or not")
      ->type_name("K")
      ->check(CLI::Range(std::size_t{1}, kMaxCandidates));
}

void AddWithout(CLI::App& app, Stages& stages) {
  std::string names;
  for (const auto& [name, stage] : kStageNames)
    names.append(names.empty() ? "" : ", ").append(name);
  const auto switch_off = [&stages, names](const std::vector<std::string>& unwanted) {
    for (const std::string& name : unwanted) {
      const auto* found =
          std::ranges::find(kStageNames, name, [](auto& each) { return each.first; });
      if (found == kStageNames.end()) {
        throw CLI::ValidationError("--without",
                                   std::string(name).append(" is not one of ").append(names));
      }
      stages.*found->second = false;
    }
    if (!stages.dense && !stages.evidence) {
      throw CLI::ValidationError("--without", "either dense or evidence must run");
    }
  };
  app.add_option_function<std::vector<std::string>>("--without", switch_off,
                                                    "Switch off any of: " + names)
      ->type_name("STAGE,...")
      ->delimiter(',')
      ->allow_extra_args(false);
}

void AddExportOptions(CLI::App& app, ExportOptions& options) {
  AddTop(app, options.top);
  app.add_option("-o,--output", options.file, "Write there, and not to standard output")
      ->type_name("PATH");
  AddJson(app, options.json);
}

void Describe(CLI::App& app, MatchCommand& command) {
  app.description("Align two facts files and print the links")->footer(help::kMatch);
  const auto add_facts = [&](const char* name, GraphFiles& files, const char* about) {
    Input(app.add_option(name, files.facts.emplace_back(), about)->required());
  };
  add_facts("SOURCE_FILE", command.source, "Facts of the entities to find");
  add_facts("TARGET_FILE", command.target, "Facts of the entities to find them among");
  Input(app.add_option("--seeds", command.seeds, "Links known to be right"));
  Input(app.add_option("--source-names", command.source.names, "Names of the source's entities"));
  Input(app.add_option("--target-names", command.target.names, "Names of the target's entities"));
  Input(app.add_option("--source-vectors", command.source.name_vectors,
                       "Embeddings of the source's names"));
  Input(app.add_option("--target-vectors", command.target.name_vectors,
                       "Embeddings of the target's names"));
  app.add_option("--store", command.store, "Keep a new store, with the graphs source and target")
      ->type_name("DIR");
  AddExportOptions(app, command.output);
  AddWithout(app, command.stages);
  AddThreads(app, command.threads);
}

void Describe(CLI::App& app, IngestCommand& command) {
  app.description("Add facts and names to a graph, all or none")->footer(help::kIngest);
  AddStore(app, command.store);
  app.add_option("GRAPH", command.graph, "The graph; it and the store are made if new")->required();
  Input(AddList(app, "FILE", command.files.facts, "Facts: head relation tail start end"));
  Input(app.add_option("--names", command.files.names, "Names: id name"));
  Input(app.add_option("--vectors", command.files.name_vectors, "Embeddings of names: id vector"));
  CLI::Option* replace = app.add_flag(
      "--replace", command.replace, "Take away the facts, names or vectors that these files lack");
  app.add_flag("--force", command.force, "Replace even if that removes most of the graph")
      ->needs(replace);
  AddDryRun(app, command.flags);
  AddWriteFlags(app, command.flags);
  app.parse_complete_callback([&] {
    if (command.files.facts.empty() && !command.files.names && !command.files.name_vectors) {
      throw CLI::RequiredError("FILE, --names or --vectors");
    }
  });
}

void Describe(CLI::App& app, RetractCommand& command) {
  app.description("Take facts, names or entities from a graph, or remove it")
      ->footer(help::kRetract);
  AddStore(app, command.store);
  app.add_option("GRAPH", command.graph, "The graph")->required();
  CLI::Option* facts =
      AddList(app, "FILE", command.files.facts, "Facts, with their dates as they were given");
  CLI::Option* names = app.add_option("--names", command.files.names, "Names: id name");
  Input(facts);
  Input(names);
  CLI::Option* entities = AddRepeatable(app, "--entity", command.entities,
                                        "An entity, with its facts, names and judgements");
  app.add_flag("--all", command.all, "The whole graph")->excludes(facts, names, entities);
  AddDryRun(app, command.flags);
  AddWriteFlags(app, command.flags);
  app.parse_complete_callback([&, facts, names, entities] {
    if (!command.all && facts->empty() && names->empty() && entities->empty()) {
      throw CLI::RequiredError("FILE, --names, --entity or --all");
    }
  });
}

void Describe(CLI::App& app, LinkCommand& command) {
  app.description("Say that pairs of entities are the same, or are not")->footer(help::kLink);
  AddStore(app, command.store);
  AddGraphs(app, command.graphs);
  CLI::Option* file = app.add_option("FILE", command.file, "Links: source target");
  Input(file);
  const auto take_pair = [&](const CLI::results_t& ids) {
    command.pair = formats::Link{ids.at(0), ids.at(1)};
    return true;
  };
  CLI::Option* pair = app.add_option("--pair", take_pair, "One pair: A of SOURCE and B of TARGET")
                          ->expected(2)
                          ->type_name("A B")
                          ->excludes(file);
  const auto add_verdict = [&](const char* name, Verdict verdict, const char* about) {
    return app.add_flag_callback(name, [&command, verdict] { command.verdict = verdict; }, about);
  };
  CLI::Option* different = add_verdict("--different", Verdict::kDifferent, "They are not the same");
  add_verdict("--forget", Verdict::kForget, "Take back what was said of them")->excludes(different);
  CLI::Option* loners = AddRepeatable(app, "--no-counterpart", command.loners,
                                      "An entity of SOURCE that is not in TARGET")
                            ->excludes(file, pair, different);
  app.add_option("--author", command.author, "Who says so (default: your login name)")
      ->type_name("NAME")
      ->envname("USER");
  AddWriteFlags(app, command.flags);
  app.parse_complete_callback([file, pair, loners] {
    if (file->empty() && pair->empty() && loners->empty())
      throw CLI::RequiredError("FILE or --pair or --no-counterpart");
  });
}

void Describe(CLI::App& app, AlignCommand& command) {
  app.description("Do the queued work")->footer(help::kAlign);
  AddStore(app, command.store);
  app.add_flag("--rebuild", command.rebuild, "Derive the whole alignment afresh");
  AddWithout(app, command.stages);
  AddThreads(app, command.threads);
  AddJson(app, command.json);
}

void Describe(CLI::App& app, GetCommand& command) {
  app.description("Show what entities are in the other graphs")->footer(help::kGet);
  AddStore(app, command.store);
  app.add_option("GRAPH", command.graph, "The graph that the IDs belong to")->required();
  AddList(app, "ID", command.ids, "The entities")->required();
  AddTop(app, command.top);
  AddJson(app, command.json);
}

void Describe(CLI::App& app, ExplainCommand& command) {
  app.description("Say why two entities are linked, or why not")->footer(help::kExplain);
  AddStore(app, command.store);
  app.add_option("GRAPH", command.graph, "The graph that ID belongs to")->required();
  app.add_option("ID", command.id, "The entity")->required();
  app.add_option("OTHER_ID", command.other_id,
                 "Any entity of another graph (default: the best candidate)");
  AddJson(app, command.json);
}

void Describe(CLI::App& app, InspectCommand& command) {
  app.description("Show what the stages hold of an entity, or of the store")
      ->footer(help::kInspect);
  AddStore(app, command.store);
  CLI::Option* graph = app.add_option("GRAPH", command.graph, "The graph that ID belongs to");
  graph->needs(app.add_option("ID", command.id, "The entity"));
  AddJson(app, command.json);
}

void Describe(CLI::App& app, ExportCommand& command) {
  app.description("Print the links between two graphs")->footer(help::kExport);
  AddStore(app, command.store);
  AddGraphs(app, command.graphs);
  AddExportOptions(app, command.output);
}

void Describe(CLI::App& app, EvalCommand& command) {
  app.description("Score the alignment against links known to be right")->footer(help::kEval);
  AddStore(app, command.store);
  AddGraphs(app, command.graphs);
  Input(app.add_option("GOLD", command.gold, "Links: source target")->required());
  AddJson(app, command.json);
}

void Describe(CLI::App& app, StatusCommand& command) {
  app.description("List the graphs and the queued work")->footer(help::kStatus);
  AddStore(app, command.store);
  AddJson(app, command.json);
}

void Describe(CLI::App& app, ChangesCommand& command) {
  app.description("List the links that were made and unmade, in order")->footer(help::kChanges);
  AddStore(app, command.store);
  CLI::Option* since = app.add_option("--since", command.since, "Only those after this number")
                           ->type_name("N")
                           ->check(CLI::NonNegativeNumber);
  CLI::Option* follow = app.add_flag("--follow", command.follow, "Go on listing them as they come");
  app.add_option("--trim", command.trim, "List none, and drop those up to this number for good")
      ->type_name("N")
      ->check(CLI::NonNegativeNumber)
      ->excludes(since, follow);
  AddJson(app, command.json);
}

void Describe(CLI::App& app, VerifyCommand& command) {
  app.description("Check every record and index of a store")->footer(help::kVerify);
  AddStore(app, command.store);
  AddJson(app, command.json);
}

void Describe(CLI::App& app, BackupCommand& command) {
  app.description("Copy a store as of one moment, also while it is written")->footer(help::kBackup);
  AddStore(app, command.store);
  app.add_option("COPY", command.copy, "A folder that is missing or empty")->required();
  AddJson(app, command.json);
}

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
  AddCommand<EvalCommand>(program, "eval", status);
  AddCommand<StatusCommand>(program, "status", status);
  AddCommand<InspectCommand>(program, "inspect", status);
  AddCommand<ChangesCommand>(program, "changes", status);
  AddCommand<VerifyCommand>(program, "verify", status);
  AddCommand<BackupCommand>(program, "backup", status);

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
