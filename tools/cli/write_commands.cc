#include <absl/strings/str_cat.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "hydrastore/database.h"
#include "tools/cli/advice.h"
#include "tools/cli/commands.h"
#include "tools/cli/evaluate.h"
#include "tools/cli/export.h"
#include "tools/cli/inputs.h"
#include "tools/cli/judging.h"
#include "tools/cli/model_run.h"
#include "tools/cli/opening.h"
#include "tools/cli/or_throw.h"
#include "tools/cli/output.h"
#include "tools/cli/reports.h"
#include "tools/cli/temporary_folder.h"
#include "tools/cli/terminal.h"

// Every command here reads all of its files before it opens the store, so that a bad file changes
// nothing.
namespace hydrastore::cli {
namespace {

using formats::Link;

WriteReport Store(Database& database, const std::string& graph, Write write, WriteOptions options) {
  ShowActivity("Storing " + graph);
  Result<WriteReport> report = database.Apply(graph, std::move(write), options);
  if (!report.ok() && report.error().code == ErrorCode::kNeedsForce) {
    throw std::runtime_error(report.error().message + "; if you mean it, add --force");
  }
  return OrThrow(std::move(report));
}

LinkReport Judge(Database& database, const GraphPair& graphs, std::span<const Link> links,
                 const std::string& author, WriteOptions options) {
  return OrThrow(JudgeLinks(database, graphs, links, author, options, Say));
}

// After the write that brings most of a later graph, and not after each small one.
void AdviseOnNewGraph(const Database& database, const std::string& graph,
                      const WriteReport& written) {
  const std::vector<GraphStatus> all = OrThrow(database.GetStatus()).graphs;
  const auto found = std::ranges::find(all, graph, &GraphStatus::name);
  if (found == all.end() || found == all.begin() || 2 * written.entities_added <= found->entities)
    return;
  const GraphPair graphs{graph, all.front().name};
  bool any = false;
  OrThrow(database.Export(graphs.source, graphs.target, 0,
                          [&](const Alignment& source) { any |= !source.matches.empty(); }));
  if (!any) ExplainNoLinks(database, graphs);
  SuggestSameIds(database, graphs);
}

}  // namespace

ExitStatus Run(const MatchCommand& command) {
  Output output(command.links.output.file);
  auto [source, target, seeds, test_links] = LoadMatch(command);

  std::optional<TemporaryFolder> temporary;
  if (!command.store) temporary.emplace(std::filesystem::temp_directory_path() / "hydrastore-");
  const std::string store = temporary ? temporary->path().string() : *command.store;
  ModelRun models(command.models);
  Database database = OrThrow(Hold(store, Access::kCreate, command.threads, models.options()));
  if (!OrThrow(database.GetStatus()).graphs.empty()) {
    throw std::runtime_error(store +
                             " already has graphs, which would mix with these files; add to it with"
                             " ingest, read it with export, or give --store another folder");
  }

  const GraphPair graphs{"source", "target"};
  const WriteOptions options{.align = false, .durable = !temporary};
  Store(database, graphs.target, std::move(target), options);  // The first graph is the reference.
  Store(database, graphs.source, std::move(source), options);
  if (!seeds.empty()) Judge(database, graphs, seeds, /*author=*/"", options);
  if (Any(command.settings)) OrThrow(database.Configure(graphs.source, command.settings, options));
  OrThrow(command.stages == Stages() ? database.Align() : database.Rebuild(command.stages));
  models.Report(database);
  if (models.is_dry()) return ExitStatus::kDone;
  Export(database, graphs, command.links, output);
  SuggestSameIds(database, graphs);
  if (test_links.empty()) return ExitStatus::kDone;
  const std::string scores = Render(Evaluate(database, graphs, test_links),
                                    command.links.output.format == OutputFormat::kJsonLines);
  // The scores keep out of the way of the links.
  output.is_standard() ? void(std::fputs(scores.c_str(), stderr)) : Print(scores);
  return ExitStatus::kDone;
}

ExitStatus Run(const IngestCommand& command) {
  if (const Result<> name = CheckId(command.graph); !name.ok()) {
    throw std::runtime_error("that cannot name a graph: " + name.error().message);
  }
  Write write = LoadGraph(command.files, command.input, command.flags.dry_run);
  const WriteFlags& flags = command.flags;
  const Parts given{!command.files.facts.empty(), command.files.names.has_value(),
                    command.files.name_vectors.has_value()};
  // A dry run makes no store, so where there is none it counts against an empty one.
  std::optional<TemporaryFolder> stand_in;
  if (flags.dry_run &&
      (!std::filesystem::exists(command.store) || std::filesystem::is_empty(command.store))) {
    stand_in.emplace(std::filesystem::temp_directory_path() / "hydrastore-");
  }
  ModelRun models(command.models);
  Database database = flags.dry_run && !stand_in
                          ? OpenToRead(command.store)
                          : OpenToWrite(stand_in ? stand_in->path().string() : command.store,
                                        Access::kCreate, flags.threads, models.options());
  const bool configures = Any(command.settings) && !flags.dry_run;
  const bool aligns = !flags.no_align && !models.any();  // With models, Align does.
  const WriteReport written = Store(database, command.graph, std::move(write),
                                    {.align = aligns && !configures,
                                     .replace = command.replace ? given : Parts(),
                                     .force = command.force,
                                     .dry_run = flags.dry_run});
  if (configures) OrThrow(database.Configure(command.graph, command.settings, {.align = aligns}));
  if (models.any()) OrThrow(database.Align());
  models.Report(database);
  Print(Render(IngestReport{command.graph, written, flags.dry_run}, flags.json));
  if (!flags.dry_run && !flags.no_align) AdviseOnNewGraph(database, command.graph, written);
  return ExitStatus::kDone;
}

ExitStatus Run(const RetractCommand& command) {
  Write write = LoadRetractions(command.files, command.input, command.flags.dry_run);
  for (const std::string& id : command.entities) OrThrow(write.RemoveEntity(id));
  const WriteFlags& flags = command.flags;
  Database database = flags.dry_run ? OpenToRead(command.store)
                                    : OpenToWrite(command.store, Access::kWrite, flags.threads);
  const WriteOptions options{.align = !flags.no_align, .dry_run = flags.dry_run};
  const WriteReport written = command.all
                                  ? OrThrow(database.RemoveGraph(command.graph, options))
                                  : Store(database, command.graph, std::move(write), options);
  Print(Render(IngestReport{command.graph, written, flags.dry_run, /*retracts=*/true}, flags.json));
  if (written.not_found == 0) return ExitStatus::kDone;
  const bool only_entities = command.files.facts.empty() && !command.files.names;
  Say(absl::StrCat(
      "not in the graph: ", written.not_found,
      only_entities ? " of those entities" : " of those; a fact must have the same dates too"));
  return only_entities ? ExitStatus::kNoSuchEntity : ExitStatus::kDone;
}

ExitStatus Run(const LinkCommand& command) {
  const bool forgets = command.verdict == Verdict::kForget;
  std::vector<Link> links;
  if (command.file) links = LoadLinks(*command.file, command.input, command.verdict);
  if (command.pair) links.push_back({command.pair->source, command.pair->target, command.verdict});
  for (const std::string& id : command.loners) links.push_back({id, "", Verdict::kNoCounterpart});
  for (Link& link : links) {
    if (forgets) link = {link.source, link.target, Verdict::kForget, Basis::kGiven, "", link.shown};
  }
  Database database = OpenToWrite(command.store, Access::kWrite, command.flags.threads);
  Print(Render(
      Judge(database, command.graphs, links, command.author, {.align = !command.flags.no_align}),
      command.flags.json));
  return ExitStatus::kDone;
}

ExitStatus Run(const AlignCommand& command) {
  ModelRun models(command.models);
  Database database = OpenToWrite(command.store, Access::kWrite, command.threads, models.options());
  if (Any(command.settings)) {
    const std::vector<GraphStatus> graphs = OrThrow(database.GetStatus()).graphs;
    if (graphs.empty()) throw std::runtime_error("the store has no graph to keep settings for");
    OrThrow(database.Configure(command.graph.value_or(graphs.front().name), command.settings,
                               {.align = false}));
  }
  const bool rebuild = command.rebuild || command.stages != Stages();
  const AlignReport report = OrThrow(rebuild ? database.Rebuild(command.stages) : database.Align());
  models.Report(database);
  if (models.is_dry()) return ExitStatus::kDone;
  const bool only_settings = Any(command.settings) && report.rounds == 0 && !command.json;
  Print(only_settings ? "the links follow the new settings\n" : Render(report, command.json));
  return ExitStatus::kDone;
}

}  // namespace hydrastore::cli
