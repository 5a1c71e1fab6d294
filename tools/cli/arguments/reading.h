#pragma once

#include <unistd.h>

#include "tools/cli/arguments/common.h"
#include "tools/cli/arguments/files.h"
#include "tools/cli/help.h"
#include "tools/formats/dates.h"

// The arguments of the commands that ask a store.
namespace hydrastore::cli {

inline void Describe(CLI::App& app, GetCommand& command) {
  app.description("Show what entities are in the other graphs")->footer(help::kGet);
  AddStore(app, command.store);
  app.add_option("GRAPH", command.graph, "The graph that the IDs belong to")->required();
  AddList(app, "ID", command.ids, "The entities")->required();
  AddTop(app, command.top);
  AddJson(app, command.json);
}

inline void Describe(CLI::App& app, ExplainCommand& command) {
  app.description("Say why two entities are linked, or why not")->footer(help::kExplain);
  AddStore(app, command.store);
  app.add_option("GRAPH", command.graph, "The graph that ID belongs to")->required();
  app.add_option("ID", command.id, "The entity")->required();
  app.add_option("OTHER_ID", command.other_id,
                 "Any entity of another graph (default: the best candidate)");
  AddJson(app, command.json);
}

inline void Describe(CLI::App& app, InspectCommand& command) {
  app.description("Show what the stages hold of an entity, or of the store")
      ->footer(help::kInspect);
  AddStore(app, command.store);
  CLI::Option* graph = app.add_option("GRAPH", command.graph, "The graph that ID belongs to");
  graph->needs(app.add_option("ID", command.id, "The entity"));
  AddJson(app, command.json);
}

inline void Describe(CLI::App& app, ExportCommand& command) {
  app.description("Print the links between two graphs")->footer(help::kExport);
  AddStore(app, command.store);
  AddGraphs(app, command.graphs);
  AddExportOptions(app, command.links);
  const auto refuse = [](const std::string& /*value*/) {
    throw CLI::ValidationError("--min-confidence", "the store keeps it, so set it with align");
  };
  AddParsed(app, "--min-confidence", "P", refuse, "")->group("");  // Hidden.
  app.parse_complete_callback([&] { SettleFormat(app, command.links); });
}

inline void Describe(CLI::App& app, ReviewCommand& command) {
  app.description("Judge the pairs most in doubt, or a sample of the links")->footer(help::kReview);
  AddStore(app, command.store);
  AddGraphs(app, command.graphs);
  const auto add_count = [&](const char* name, const char* about) {
    return app.add_option(name, command.options.limit, about)
        ->type_name("N")
        ->check(CLI::Range(1, 1'000'000));
  };
  CLI::Option* limit = add_count("--limit", "How many pairs (default: 20)");
  CLI::Option* sample =
      add_count("--sample", "Draw so many accepted links, to estimate their precision")
          ->excludes(limit);
  AddOutputOptions(app, command.output, kTableFormats);
  AddAuthor(app, command.author);
  app.parse_complete_callback([&, sample] {
    SettleFormat(app, command.output, kTableFormats);
    command.options.sample = !sample->empty();
    command.asks = app.count("--output") + app.count("--format") + app.count("--json") == 0 &&
                   isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0;
  });
}

inline void Describe(CLI::App& app, FactsCommand& command) {
  app.description("Print the facts of a graph or an entity, or of all sources merged")
      ->footer(help::kFacts);
  AddStore(app, command.store);
  app.add_option("GRAPH", command.graph, "The graph")->required();
  app.add_option("ID", command.id, "Only the facts of this entity");
  AddParsed(
      app, "--during", "TIME",
      [&](const std::string& text) {
        command.during = Usable("--during", formats::ReadPeriod(text));
      },
      "Only those that held then: 1952, 1952-03-11, 1950..1959 or 1950..");
  app.add_flag("--fused", command.fused, "From all graphs, merged under the reference's IDs");
  AddOutputOptions(app, command.output, kTableFormats);
  app.parse_complete_callback([&] { SettleFormat(app, command.output, kTableFormats); });
}

inline void Describe(CLI::App& app, EvalCommand& command) {
  app.description("Score the alignment against links known to be right")->footer(help::kEval);
  AddStore(app, command.store);
  AddGraphs(app, command.graphs);
  Input(app.add_option("GOLD", command.gold, "Links: source target, and perhaps verdict")
            ->required());
  Input(app.add_option("--unmatched", command.unmatched, "Sources known to have no counterpart"));
  AddInputOptions(app, command.input);
  AddJson(app, command.json);
}

inline void Describe(CLI::App& app, StatusCommand& command) {
  app.description("List the graphs and the queued work")->footer(help::kStatus);
  AddStore(app, command.store);
  AddJson(app, command.json);
}

inline void Describe(CLI::App& app, ChangesCommand& command) {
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

inline void Describe(CLI::App& app, VerifyCommand& command) {
  app.description("Check every record and index of a store")->footer(help::kVerify);
  AddStore(app, command.store);
  AddJson(app, command.json);
}

inline void Describe(CLI::App& app, BackupCommand& command) {
  app.description("Copy a store as of one moment, also while it is written")->footer(help::kBackup);
  AddStore(app, command.store);
  app.add_option("COPY", command.copy, "A folder that is missing or empty")->required();
  AddJson(app, command.json);
}

}  // namespace hydrastore::cli
