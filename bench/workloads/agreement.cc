// Measures how well a live store keeps up, against a rebuild.

#include <algorithm>
#include <cstdio>
#include <map>
#include <random>
#include <string>
#include <vector>

#include "bench/data_set.h"
#include "bench/timing.h"
#include "bench/workloads/workloads.h"
#include "store/tokens.h"
#include "tools/cli/or_throw.h"
#include "tools/cli/scorer.h"

namespace hydrastore::bench {
namespace {

namespace fs = std::filesystem;
using cli::OrThrow;

constexpr WriteOptions kNow{.durable = false};
constexpr std::array<const char*, 2> kGraphs = {"source", "target"};

struct Scratch {
  cli::TemporaryFolder folder = ScratchFolder();
  Database database = OrThrow(Database::Open(folder.path()));
};

using Answers = std::map<std::pair<std::string, std::string>, Match>;

Answers Read(const Database& database) {
  Answers answers;
  OrThrow(database.Export("source", "target", kMaxCandidates, [&](const Alignment& entity) {
    for (const Match& match : entity.matches) answers[{entity.id, match.id}] = match;
  }));
  return answers;
}

Match Find(const Answers& answers, const Answers::key_type& pair) {
  const auto found = answers.find(pair);
  return found == answers.end() ? Match() : found->second;
}

// Of the links that are sure in `with` and all but ruled out in `without`, the share that `live`
// accepts or, if they were lost, does not.
void PrintAgreement(const char* what, const Answers& with, const Answers& without,
                    const Answers& live, bool gained) {
  std::size_t changed = 0;
  std::size_t agreed = 0;
  for (const auto& [pair, match] : with) {
    const Match other = Find(without, pair);
    if (match.confidence < 0.9 || (gained ? other.accepted : other.confidence >= 0.1)) continue;
    ++changed;
    agreed += Find(live, pair).accepted == gained ? 1 : 0;
  }
  std::printf(
      "%s: the live store agrees on %zu of %zu, %.1f%%\n", what, agreed, changed,
      100.0 * static_cast<double>(agreed) / static_cast<double>(std::max<std::size_t>(changed, 1)));
}

struct LateWrites {
  const char* graph;
  Write adding{};
  Write retracting{};
};

double Hits1(const Database& database, const fs::path& data_set) {
  cli::Scorer scorer(formats::ReadLinks(data_set / "test.tsv"));
  OrThrow(
      database.Export("source", "target", 1, [&](const Alignment& source) { scorer.Add(source); }));
  return scorer.Total().hits1;
}

}  // namespace

// Holds back every fact and name of a fiftieth of the entities, writes those one at a time in a
// random order, rebuilds, retracts them one at a time, and rebuilds again.
void MeasureAgreement(const fs::path& data_set) {
  const auto is_late = [](std::string_view id) { return store::StableHash(id) % 50 == 0; };
  std::array<Write, 2> bulk;
  std::vector<LateWrites> late;
  for (std::size_t side = 0; side < 2; ++side) {
    ReadSide(
        data_set, kGraphs[side],
        [&](const Fact& fact) {
          if (!is_late(fact.head) && !is_late(fact.tail)) return bulk[side].AddFact(fact);
          OrThrow(late.emplace_back(kGraphs[side]).adding.AddFact(fact));
          return late.back().retracting.RetractFact(fact);
        },
        [&](std::string_view id, std::string_view name) {
          if (!is_late(id)) return bulk[side].AddName(id, name);
          OrThrow(late.emplace_back(kGraphs[side]).adding.AddName(id, name));
          return late.back().retracting.RetractName(id, name);
        });
  }
  std::ranges::shuffle(late, std::mt19937(1));
  Scratch scratch;
  Database& database = scratch.database;
  Load(database, std::move(bulk[0]), std::move(bulk[1]),
       formats::ReadLinks(data_set / "seeds.tsv"));
  OrThrow(database.Align());

  for (const auto member : {&LateWrites::adding, &LateWrites::retracting}) {
    const Answers before = Read(database);
    std::vector<double> seconds;
    seconds.reserve(late.size());
    for (LateWrites& writes : late) {
      seconds.push_back(
          Seconds([&] { OrThrow(database.Apply(writes.graph, std::move(writes.*member), kNow)); }));
    }
    PrintLatency(member == &LateWrites::adding ? "one write" : "one retraction", seconds);
    const Answers live = Read(database);
    for (const std::string& problem : OrThrow(database.Verify())) throw std::runtime_error(problem);
    OrThrow(database.Rebuild());
    const Answers rebuilt = Read(database);
    PrintAgreement("  links that a rebuild gains", rebuilt, before, live, /*gained=*/true);
    PrintAgreement("  links that a rebuild loses", before, rebuilt, live, /*gained=*/false);
  }
}

// Loads SIDE.tsv.gz and then each SIDE.batchN.tsv.gz, and aligns after each pair of them.
void MeasureBatches(const fs::path& data_set) {
  const auto read = [&](const std::string& name) {
    Write write;
    formats::ReadFacts(data_set / (name + ".tsv.gz"), std::bind_front(&Write::AddFact, &write));
    return write;
  };
  Scratch scratch;
  Database& database = scratch.database;
  Load(database, read("source"), read("target"), formats::ReadLinks(data_set / "seeds.tsv"));
  OrThrow(database.Align());
  for (int number = 1; fs::exists(data_set / ("source.batch" + std::to_string(number) + ".tsv.gz"));
       ++number) {
    const std::string batch = ".batch" + std::to_string(number);
    std::printf("batch %d: %.1f s\n", number, Seconds([&] {
                  OrThrow(database.Apply("target", read("target" + batch), {.align = false}));
                  OrThrow(database.Apply("source", read("source" + batch)));
                }));
  }
  const double live = Hits1(database, data_set);
  const double seconds = Seconds([&] { OrThrow(database.Rebuild()); });
  std::printf("Hits@1 %.4f batch by batch, and %.4f after a rebuild of %.1f s\n", live,
              Hits1(database, data_set), seconds);
}

}  // namespace hydrastore::bench
