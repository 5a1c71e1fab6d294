// Times loading, look-ups and single writes on one data set, through the library and the command
// line. With COPIES=10 in the environment, the store holds ten copies of the set. With COLD=1, it
// is opened again before the writes, with the default cache and nothing in it.

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "bench/data_set.h"
#include "bench/timing.h"
#include "tools/cli/or_throw.h"
#include "tools/cli/temporary_folder.h"

namespace hydrastore::bench {
namespace {

namespace fs = std::filesystem;
using cli::OrThrow;

constexpr std::size_t kCommands = 30;

// A copy has IDs of its own, and lies in an age of its own, so that it is no rival of the others.
std::string InCopy(std::string_view id, int copy) {
  return std::string(id) + (copy == 0 ? "" : '_' + std::to_string(copy));
}

TimePoint InCopy(const TimePoint& point, int copy) {
  return point.known()
             ? TimePoint::Of(point.year() + 3000 * std::int64_t{copy}, point.month(), point.day())
                   .value()
             : point;
}

// The last hundredth of the facts of the first copy, of both graphs, is held back.
struct Workload {
  Workload(const fs::path& data_set, int copies);
  Write ReadCopies(const fs::path& data_set, const std::string& graph, int copies);

  std::vector<std::pair<std::string, Write>> later;
  std::vector<std::string> rows;  // A few more of the source's, for the command line.
  Write source;
  Write target;
  std::vector<formats::Link> seeds;
};

Write Workload::ReadCopies(const fs::path& data_set, const std::string& graph, int copies) {
  std::size_t facts = 0;
  ReadSide(
      data_set, graph, [&](const Fact& /*fact*/) { return ++facts, Result<>(); },
      [](auto, auto) { return Result<>(); });
  Write bulk;
  std::size_t count = 0;
  ReadSide(
      data_set, graph,
      [&](const Fact& fact) {
        const auto& [head, relation, tail, when, kind] = fact;
        for (int copy = 1; copy < copies; ++copy) {
          OrThrow(bulk.AddFact({InCopy(head, copy),
                                relation,
                                InCopy(tail, copy),
                                {InCopy(when.start, copy), InCopy(when.end, copy)},
                                kind}));
        }
        if (++count <= facts - facts / 100) return bulk.AddFact(fact);
        if (graph == "target" || rows.size() == kCommands)
          return later.emplace_back(graph, Write()).second.AddFact(fact);
        rows.push_back(std::string(head).append("\t").append(relation).append("\t").append(tail) +
                       '\t' + when.start.Iso() + '\t' + when.end.Iso());
        return Result<>();
      },
      [&](std::string_view id, std::string_view name) {
        for (int copy = 1; copy < copies; ++copy) OrThrow(bulk.AddName(InCopy(id, copy), name));
        return bulk.AddName(id, name);
      });
  return bulk;
}

Workload::Workload(const fs::path& data_set, int copies)
    : source(ReadCopies(data_set, "source", copies)),
      target(ReadCopies(data_set, "target", copies)) {
  std::ranges::shuffle(later, std::mt19937(1));
  for (const formats::Link& seed : formats::ReadLinks(data_set / "seeds.tsv")) {
    for (int copy = 0; copy < copies; ++copy)
      seeds.push_back({InCopy(seed.source, copy), InCopy(seed.target, copy)});
  }
}

void TimeLookUps(const Database& database) {
  std::vector<std::string> ids;
  std::printf(
      "export, ten candidates each  %.2f s\n", Seconds([&] {
        OrThrow(database.Export("source", "target", kMaxCandidates,
                                [&](const Alignment& entity) { ids.push_back(entity.id); }));
      }));
  std::ranges::shuffle(ids, std::mt19937(1));
  for (const char* warmth : {"first time", "warm      "}) {
    std::printf("Get, one thread, %s  %.0f a second\n", warmth,
                static_cast<double>(ids.size()) / Seconds([&] {
                  for (const std::string& id : ids) OrThrow(database.Get("source", id));
                }));
  }
  std::vector<double> seconds;
  for (const std::string& id : std::span(ids).first(std::min(ids.size(), kCommands))) {
    seconds.push_back(Seconds([&] { OrThrow(database.Explain("source", id)); }));
  }
  PrintLatency("Explain", seconds);
}

// The shell that starts each command is timed too. Users' text reaches it only as variables.
void TimeCommands(const fs::path& folder, const std::vector<std::string>& rows) {
  setenv("PROGRAM", HYDRASTORE_PROGRAM, 1);
  setenv("FOLDER", folder.c_str(), 1);
  for (const auto& [name, arguments] :
       {std::pair("ingest of one fact, durable", R"(ingest "$FOLDER/store" source "$FOLDER/fact")"),
        std::pair("get", R"(get "$FOLDER/store" source -- "$ID")"),
        std::pair("explain", R"(explain "$FOLDER/store" source -- "$ID")")}) {
    std::vector<double> seconds;
    for (const std::string& row : rows) {
      std::ofstream(folder / "fact") << "head\trelation\ttail\tstart\tend\n" << row << '\n';
      setenv("ID", row.substr(0, row.find('\t')).c_str(), 1);
      const std::string line = std::string(R"(exec "$PROGRAM" )") + arguments + " >/dev/null";
      seconds.push_back(Seconds([&] {
        if (std::system(line.c_str()) != 0) throw std::runtime_error(line + " failed");
      }));
    }
    PrintLatency(name, seconds);
  }
}

void Run(const fs::path& data_set) {
  const char* copies = std::getenv("COPIES");
  Workload workload(data_set, copies != nullptr ? std::stoi(copies) : 1);
  const cli::TemporaryFolder folder(fs::temp_directory_path() / "hydrastore-bench-");
  const fs::path store = folder.path() / "store";
  std::optional<Database> database =
      OrThrow(Database::Open(store, {.cache_bytes = std::size_t{8} << 30U}));
  std::printf("storing                      %.2f s\n", Seconds([&] {
                Load(*database, std::move(workload.source), std::move(workload.target),
                     workload.seeds);
              }));
  const double rebuild = Seconds([&] { OrThrow(database->Rebuild()); });
  std::printf("rebuild                      %.2f s\n", rebuild);

  if (std::getenv("COLD") != nullptr) {
    database.reset();
    database = OrThrow(Database::Open(store));
  }
  std::vector<double> seconds;
  seconds.reserve(workload.later.size());
  for (auto& write : workload.later) {
    seconds.push_back(Seconds([&] {
      OrThrow(database->Apply(write.first, std::move(write.second), {.durable = false}));
    }));
  }
  std::printf("that mean over a rebuild     1/%.0f\n",
              rebuild / PrintLatency("one fact until current", seconds));
  TimeLookUps(*database);
  std::printf("verify                       %.2f s\n",
              Seconds([&] { OrThrow(database->Verify()); }));
  std::printf("backup                       %.2f s\n",
              Seconds([&] { OrThrow(database->Backup(folder.path() / "copy")); }));
  database.reset();
  TimeCommands(folder.path(), workload.rows);
}

}  // namespace
}  // namespace hydrastore::bench

int main(int count, char** arguments) {
  return hydrastore::bench::RunOnDataSet(count, arguments, hydrastore::bench::Run);
}
