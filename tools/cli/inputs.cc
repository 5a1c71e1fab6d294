#include "tools/cli/inputs.h"

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <functional>
#include <future>
#include <optional>

#include "tools/cli/terminal.h"
#include "tools/formats/benchmark_folder.h"

namespace hydrastore::cli {
namespace {

using formats::BenchmarkFolder;
using formats::Dialect;
using formats::Observer;

void ShowRows(std::uint64_t rows) {
  static std::atomic<std::uint64_t> total = 0;  // Files that are read side by side share a line.
  ShowActivity("Reading: " + std::to_string(total += rows) + " rows");
}

// --input-format speaks of the facts, not of the files that come with them.
Dialect OfCompanions(Dialect dialect) {
  dialect.syntax = formats::Syntax::kAny;
  return dialect;
}

Dialect Overridden(Dialect both, const Dialect& side) {
  if (side.syntax != formats::Syntax::kAny) both.syntax = side.syntax;
  if (!side.encoding.empty()) both.encoding = side.encoding;
  if (side.dates != formats::DateFormat::kAny) both.dates = side.dates;
  if (!side.mappings.empty()) both.mappings = side.mappings;
  return both;
}

void AddNames(const GraphFiles& files, const Dialect& dialect, const Observer& observer,
              Write& write) {
  if (files.names) {
    formats::ReadNames(*files.names, std::bind_front(&Write::AddName, &write),
                       OfCompanions(dialect), observer);
  }
  if (files.name_vectors) {
    formats::ReadNameVectors(*files.name_vectors, std::bind_front(&Write::SetNameVector, &write),
                             OfCompanions(dialect), observer);
  }
}

}  // namespace

Reading::Reading(const InputOptions& options, bool dry_run)
    : bad_rows_(options.skip_bad, dry_run ? std::nullopt : std::optional(options.rejects_folder)),
      observer_{ShowRows, Say, std::bind_front(&BadRows::Add, &bad_rows_)} {}

Write LoadGraph(const GraphFiles& files, const InputOptions& options, bool dry_run) {
  Reading reading(options, dry_run);
  Write write;
  formats::ReadFacts(files.facts, std::bind_front(&Write::AddFact, &write), options.dialect,
                     reading.observer());
  AddNames(files, options.dialect, reading.observer(), write);
  reading.Finish();
  return write;
}

Write LoadRetractions(const GraphFiles& files, const InputOptions& options, bool dry_run) {
  Reading reading(options, dry_run);
  Write write;
  // A name beside a fact only says who is meant.
  formats::ReadFacts(files.facts, std::bind_front(&Write::RetractFact, &write), options.dialect,
                     reading.observer(), formats::NameColumns::kIgnore);
  if (files.names) {
    formats::ReadNames(*files.names, std::bind_front(&Write::RetractName, &write),
                       OfCompanions(options.dialect), reading.observer());
  }
  reading.Finish();
  return write;
}

std::vector<formats::Link> LoadLinks(const std::string& path, const InputOptions& options,
                                     Verdict usual) {
  Reading reading(options);
  std::vector<formats::Link> links =
      formats::ReadLinks(path, options.dialect, reading.observer(), usual);
  reading.Finish();
  return links;
}

std::vector<formats::Link> LoadGold(const EvalCommand& command) {
  Reading reading(command.input);
  const Dialect& dialect = command.input.dialect;
  std::vector<formats::Link> gold = formats::ReadLinks(command.gold, dialect, reading.observer());
  if (command.unmatched) {
    std::ranges::move(
        formats::ReadLoners(*command.unmatched, OfCompanions(dialect), reading.observer()),
        std::back_inserter(gold));
  }
  reading.Finish();
  return gold;
}

MatchInputs LoadMatch(const MatchCommand& command) {
  Reading reading(command.input);
  const Observer& observer = reading.observer();
  const Dialect& both = command.input.dialect;
  MatchInputs inputs;
  std::optional<BenchmarkFolder> folder;
  if (command.benchmark) {
    folder.emplace(*command.benchmark, both, observer);
    const auto seeds = command.seeds ? command.seeds : folder->seeds();
    if (seeds) inputs.seeds = folder->ReadLinks(*seeds);
    if (const auto test = folder->test_links()) inputs.test_links = folder->ReadLinks(*test);
  } else if (command.seeds) {
    inputs.seeds = formats::ReadLinks(*command.seeds, OfCompanions(both), observer);
  }

  const auto load = [&](BenchmarkFolder::Side side, const GraphFiles& files, const Dialect& own) {
    const Dialect dialect = Overridden(both, own);
    Write write;
    const formats::FactSink add = std::bind_front(&Write::AddFact, &write);
    folder ? folder->ReadFacts(side, add) : formats::ReadFacts(files.facts, add, dialect, observer);
    AddNames(files, dialect, observer, write);
    return write;
  };
  auto target = std::async(std::launch::async, load, BenchmarkFolder::kTarget, command.target,
                           command.target_dialect);
  inputs.source = load(BenchmarkFolder::kSource, command.source, command.source_dialect);
  inputs.target = target.get();
  reading.Finish();
  return inputs;
}

}  // namespace hydrastore::cli
