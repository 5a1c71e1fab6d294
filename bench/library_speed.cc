// Times the library on one data set: loading, the first alignment, look-ups and single writes.

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#include "bench/data_set.h"
#include "tools/cli/or_throw.h"
#include "tools/cli/temporary_folder.h"

namespace hydrastore::bench {
namespace {

using cli::OrThrow;

template <typename Work>
double Seconds(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void TimeLookUps(const Database& database) {
  std::vector<std::string> ids;
  const double exporting = Seconds([&] {
    OrThrow(database.Export("source", "target", kMaxCandidates,
                            [&](const Alignment& entity) { ids.push_back(entity.id); }));
  });
  std::printf("export, ten candidates each  %.2f s\n", exporting);
  std::ranges::shuffle(ids, std::mt19937(1));
  const auto get_all = [&] {
    for (const std::string& id : ids) OrThrow(database.Get("source", id));
  };
  get_all();
  std::printf("Get, warm, one thread        %.0f a second\n",
              static_cast<double>(ids.size()) / Seconds(get_all));
}

void TimeWrites(Database& database, std::vector<Write> writes) {
  std::vector<double> times;
  times.reserve(writes.size());
  for (Write& write : writes) {
    times.push_back(1000 * Seconds([&] {
                      OrThrow(database.Apply("source", std::move(write), {.durable = false}));
                    }));
  }
  if (times.empty()) return;
  std::ranges::sort(times);
  std::printf("one fact until current       median %.2f ms, 99%% %.1f ms, mean %.2f ms, of %zu\n",
              times[times.size() / 2], times[times.size() * 99 / 100],
              std::reduce(times.begin(), times.end()) / static_cast<double>(times.size()),
              times.size());
}

void Run(const std::filesystem::path& data_set) {
  const cli::TemporaryFolder folder(std::filesystem::temp_directory_path() / "hydrastore-bench-");
  Database database = OrThrow(Database::Open(folder.path()));

  // Every hundredth fact of the source comes later, on its own.
  Write bulk;
  std::vector<Write> later;
  std::size_t count = 0;
  const double loading = Seconds([&] {
    ReadSide(
        data_set, "source",
        [&](const Fact& fact) {
          return (++count % 100 == 0 ? later.emplace_back() : bulk).AddFact(fact);
        },
        [&](std::string_view id, std::string_view name) { return bulk.AddName(id, name); });
    Load(database, std::move(bulk), ReadSide(data_set, "target"),
         formats::ReadLinks(data_set / "seeds.tsv"));
  });
  std::printf("reading and storing          %.2f s\n", loading);
  std::printf("first alignment              %.2f s\n", Seconds([&] { OrThrow(database.Align()); }));
  TimeLookUps(database);
  TimeWrites(database, std::move(later));
  std::printf("rebuild                      %.2f s\n",
              Seconds([&] { OrThrow(database.Rebuild()); }));
}

}  // namespace
}  // namespace hydrastore::bench

int main(int count, char** arguments) {
  return hydrastore::bench::RunOnDataSet(count, arguments, hydrastore::bench::Run);
}
