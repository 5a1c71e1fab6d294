#pragma once

#include <filesystem>

#include "tools/cli/arguments/common.h"
#include "tools/cli/arguments/files.h"
#include "tools/cli/arguments/models.h"
#include "tools/cli/help.h"

// The arguments of the commands that write to a store.
namespace hydrastore::cli {

inline void Describe(CLI::App& app, MatchCommand& command) {
  app.description("Align two facts files and print the links")->footer(help::kMatch);
  CLI::Option* source = app.add_option("SOURCE_FILE", command.source.facts.emplace_back(),
                                       "Facts of the entities to find, or a benchmark's folder")
                            ->required();
  CLI::Option* target = app.add_option("TARGET_FILE", command.target.facts.emplace_back(),
                                       "Facts of the entities to find them among");
  Input(source);
  Input(target);
  Input(app.add_option("--seeds", command.seeds, "Links known to be right"));
  Input(app.add_option("--source-names", command.source.names, "Names of the source's entities"));
  Input(app.add_option("--target-names", command.target.names, "Names of the target's entities"));
  Input(app.add_option("--source-vectors", command.source.name_vectors,
                       "Embeddings of the source's names"));
  Input(app.add_option("--target-vectors", command.target.name_vectors,
                       "Embeddings of the target's names"));
  app.add_option("--store", command.store, "Keep a new store, with the graphs source and target")
      ->type_name("DIR");
  AddInputOptions(app, command.input);
  AddDialect(app, command.source_dialect, "source");
  AddDialect(app, command.target_dialect, "target");
  AddExportOptions(app, command.links);
  AddSettings(app, command.settings);
  AddWithout(app, command.stages);
  AddThreads(app, command.threads);
  AddModels(app, command.models);
  app.parse_complete_callback([&app, &command, target] {
    SettleFormat(app, command.links);
    if (!target->empty()) return;
    std::error_code unknown;
    if (!std::filesystem::is_directory(command.source.facts[0], unknown)) {
      throw CLI::RequiredError("TARGET_FILE");
    }
    command.benchmark = command.source.facts[0];
  });
}

inline void Describe(CLI::App& app, IngestCommand& command) {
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
  AddSettings(app, command.settings);
  AddInputOptions(app, command.input);
  AddDryRun(app, command.flags);
  AddWriteFlags(app, command.flags);
  AddModels(app, command.models, {"--dry-run", "--no-align"});
  app.parse_complete_callback([&] {
    if (command.files.facts.empty() && !command.files.names && !command.files.name_vectors) {
      throw CLI::RequiredError("FILE, --names or --vectors");
    }
  });
}

inline void Describe(CLI::App& app, RetractCommand& command) {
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
  AddInputOptions(app, command.input);
  AddDryRun(app, command.flags);
  AddWriteFlags(app, command.flags);
  app.parse_complete_callback([&, facts, names, entities] {
    if (!command.all && facts->empty() && names->empty() && entities->empty()) {
      throw CLI::RequiredError("FILE, --names, --entity or --all");
    }
  });
}

inline void Describe(CLI::App& app, LinkCommand& command) {
  app.description("Say that pairs of entities are the same, or are not")->footer(help::kLink);
  AddStore(app, command.store);
  AddGraphs(app, command.graphs);
  CLI::Option* file =
      app.add_option("FILE", command.file, "Links: source target, and perhaps verdict");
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
  AddAuthor(app, command.author);
  AddInputOptions(app, command.input);
  AddWriteFlags(app, command.flags);
  app.parse_complete_callback([file, pair, loners] {
    if (file->empty() && pair->empty() && loners->empty())
      throw CLI::RequiredError("FILE or --pair or --no-counterpart");
  });
}

inline void Describe(CLI::App& app, AlignCommand& command) {
  app.description("Do the queued work, or change what is accepted")->footer(help::kAlign);
  AddStore(app, command.store);
  app.add_flag("--rebuild", command.rebuild, "Derive the whole alignment afresh");
  AddSettings(app, command.settings);
  app.add_option("--graph", command.graph, "Set those for this graph's links alone")
      ->type_name("GRAPH");
  AddWithout(app, command.stages);
  AddThreads(app, command.threads);
  AddJson(app, command.json);
  AddModels(app, command.models);
  // A rebuild would drop the verdicts, and a dry run not bring them back.
  app.get_option("--llm-dry-run")->excludes("--rebuild", "--without");
  app.parse_complete_callback([&] {
    if (command.graph && !Any(command.settings)) {
      throw CLI::ValidationError("--graph",
                                 "it needs --min-confidence, --same-ids or --no-same-ids");
    }
  });
}

}  // namespace hydrastore::cli
