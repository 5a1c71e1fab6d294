// Holds back the last of each graph's facts, aligns the rest, and writes them one at a time.
// Several data sets take turns, so that a machine whose speed varies treats them alike.

#include <sys/resource.h>

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <functional>
#include <limits>
#include <list>
#include <map>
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
constexpr std::size_t kCommands = 50;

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

void TimeLookUps(const Database& database) {
  constexpr std::size_t kMostIds = 50'000;
  std::vector<std::string> ids;
  OrThrow(database.Export("source", "target", 0, [&](auto& entity) { ids.push_back(entity.id); }));
  std::ranges::shuffle(ids, std::mt19937(1));
  ids.resize(std::min(ids.size(), kMostIds));
  for (const char* what : {"  Get, the first time", "  Get, warm"}) {
    std::printf("%-28s %.0f a second\n", what, static_cast<double>(ids.size()) / Seconds([&] {
                                                 for (const std::string& id : ids)
                                                   OrThrow(database.Get("source", id));
                                               }));
  }
}

struct LiveStore {
  explicit LiveStore(const std::filesystem::path& data_set)
      : name(std::filesystem::canonical(data_set).filename()) {
    const double loading = Seconds([&] {
      Write source = HoldBack(data_set, "source", later);
      Write target = HoldBack(data_set, "target", later);
      Reopen();
      Load(*database, std::move(source), std::move(target),
           formats::ReadLinks(data_set / "seeds.tsv"));
    });
    const double aligning = Seconds([&] { OrThrow(database->Rebuild()); });
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    std::printf("%s: loading %.1f s, rebuild %.1f s, peak memory so far %ld MB\n", name.c_str(),
                loading, aligning, usage.ru_maxrss / 1024);
    std::ranges::shuffle(later, std::mt19937(1));
  }

  [[nodiscard]] std::filesystem::path path() const { return folder.path() / "store"; }
  void Reopen() {
    database.reset();
    database = OrThrow(Database::Open(path()));
  }

  // Some systems drop a file from memory within minutes, which would favour the store made last.
  void ReadFiles() const {
    for (const auto& file : std::filesystem::directory_iterator(path() / "db"))
      std::ifstream(file.path()).ignore(std::numeric_limits<std::streamsize>::max());
  }

  // The seconds that the next fact takes until the answers are current.
  double TimeWrite() {
    const auto& [graph, row] = later.at(written++);
    Write write;
    OrThrow(write.AddFact(row.fact()));
    return Seconds([&] { OrThrow(database->Apply(graph, std::move(write), {.durable = false})); });
  }

  std::string name;
  cli::TemporaryFolder folder = ScratchFolder();
  std::optional<Database> database;
  Later later;
  std::size_t written = 0;
};

// Has each store make `count` measurements, in turns.
void Compare(const char* what, std::list<LiveStore>& stores, std::size_t count,
             const std::function<double(LiveStore&)>& measure) {
  constexpr std::size_t kInATurn = 50;
  std::ranges::for_each(stores, &LiveStore::ReadFiles);
  std::map<const LiveStore*, std::vector<double>> seconds;
  for (std::size_t done = 0; done < count; done += kInATurn) {
    for (LiveStore& store : stores) {
      for (std::size_t at = done; at < std::min(count, done + kInATurn); ++at)
        seconds[&store].push_back(measure(store));
    }
  }
  std::puts(what);
  for (const LiveStore& store : stores) PrintLatency(("  " + store.name).c_str(), seconds[&store]);
}

}  // namespace

void TimeLiveStores(std::span<const std::filesystem::path> data_sets) {
  std::list<LiveStore> stores(data_sets.begin(), data_sets.end());
  std::size_t facts = SIZE_MAX;
  for (const LiveStore& store : stores) facts = std::min(facts, store.later.size());
  const std::size_t commands = std::min(kCommands, facts / 3);
  const std::size_t writes = (facts - commands) / 2;

  Compare("One fact until the answers are current", stores, writes, &LiveStore::TimeWrite);
  for (LiveStore& store : stores) store.Reopen();
  Compare("The same, just after opening", stores, writes, &LiveStore::TimeWrite);
  for (LiveStore& store : stores) {
    std::puts(store.name.c_str());
    TimeLookUps(*store.database);
    store.database.reset();
  }
  Compare("The command ingest, durable", stores, commands, [](LiveStore& store) {
    const auto& [graph, row] = store.later.at(store.written++);
    return Seconds([&] { ByCommands(store.path()).write(Verb::kAdd, graph, {&row, 1}); });
  });
  Compare("The command get", stores, commands, [](LiveStore& store) {
    while (store.later.at(--store.written).first != "source") {
    }
    return Seconds([&] { ByCommands(store.path()).get(store.later[store.written].second.head); });
  });
}

}  // namespace hydrastore::bench
