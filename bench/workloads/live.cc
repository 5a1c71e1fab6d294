// Holds back the last of each graph's facts, aligns the rest, and writes them one at a time.

#include <algorithm>
#include <cstdio>
#include <optional>
#include <random>

#include "bench/data_set.h"
#include "bench/timing.h"
#include "bench/workloads/interface.h"
#include "bench/workloads/workloads.h"
#include "tools/cli/or_throw.h"

namespace hydrastore::bench {
namespace {

using cli::OrThrow;
using Later = std::vector<std::pair<std::string, Row>>;

constexpr std::size_t kMostHeldBack = 2000;  // Of each graph, and otherwise a hundredth.
constexpr std::size_t kCommands = 30;

Write HoldBack(const std::filesystem::path& data_set, const std::string& graph, Later& later) {
  std::size_t facts = 0;
  ReadSide(
      data_set, graph, [&](const Fact& /*fact*/) { return ++facts, Result<>(); },
      [](auto, auto) { return Result<>(); });
  const std::size_t stride = std::max<std::size_t>(100, facts / kMostHeldBack);
  Write bulk;
  std::size_t count = 0;
  ReadSide(
      data_set, graph,
      [&](const Fact& fact) {
        if (++count % stride != 0) return bulk.AddFact(fact);
        later.emplace_back(graph, Row::Of(fact));
        return Result<>();
      },
      std::bind_front(&Write::AddName, &bulk));
  return bulk;
}

double TimeWrites(const char* what, Database& database, std::span<const Later::value_type> later) {
  std::vector<double> seconds;
  for (const auto& [graph, row] : later) {
    Write write;
    OrThrow(write.AddFact(row.fact()));
    seconds.push_back(
        Seconds([&] { OrThrow(database.Apply(graph, std::move(write), {.durable = false})); }));
  }
  return PrintLatency(what, seconds);
}

void TimeLookUps(const Database& database) {
  constexpr std::size_t kMostIds = 50'000;
  std::vector<std::string> ids;
  OrThrow(database.Export("source", "target", 0, [&](auto& entity) { ids.push_back(entity.id); }));
  std::ranges::shuffle(ids, std::mt19937(1));
  ids.resize(std::min(ids.size(), kMostIds));
  for (const char* what : {"Get, the first time", "Get, warm"}) {
    std::printf("%-28s %.0f a second\n", what, static_cast<double>(ids.size()) / Seconds([&] {
                                                 for (const std::string& id : ids)
                                                   OrThrow(database.Get("source", id));
                                               }));
  }
}

void TimeCommands(const Interface& commands, std::span<const Later::value_type> later) {
  std::vector<double> writes;
  std::vector<double> gets;
  for (const auto& [graph, row] : later) {
    writes.push_back(Seconds([&] { commands.write(Verb::kAdd, graph, {&row, 1}); }));
    if (graph == "source") gets.push_back(Seconds([&] { commands.get(row.head); }));
  }
  PrintLatency("the command ingest, durable", writes);
  PrintLatency("the command get", gets);
}

}  // namespace

void TimeLiveStore(const std::filesystem::path& data_set) {
  const cli::TemporaryFolder folder = ScratchFolder();
  const std::filesystem::path store = folder.path() / "store";
  std::optional<Database> database = OrThrow(Database::Open(store));
  Later later;
  Write source = HoldBack(data_set, "source", later);
  Write target = HoldBack(data_set, "target", later);
  Load(*database, std::move(source), std::move(target), formats::ReadLinks(data_set / "seeds.tsv"));
  const double rebuild = Seconds([&] { OrThrow(database->Rebuild()); });
  std::printf("%-28s %.2f s\n", "rebuild", rebuild);

  std::ranges::shuffle(later, std::mt19937(1));
  const std::span all(later);
  const auto for_commands = all.first(std::min(kCommands, all.size()));
  const auto rest = all.subspan(for_commands.size());
  const double mean = TimeWrites("one fact until current", *database, rest.first(rest.size() / 2));
  std::printf("%-28s 1/%.0f\n", "that mean over a rebuild", rebuild / mean);
  database.reset();
  database = OrThrow(Database::Open(store));
  TimeWrites("the same, just after opening", *database, rest.subspan(rest.size() / 2));
  TimeLookUps(*database);
  database.reset();
  TimeCommands(ByCommands(store), for_commands);
}

}  // namespace hydrastore::bench
