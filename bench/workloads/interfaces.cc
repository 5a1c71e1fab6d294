// Every feature through every interface, each on a store of its own, as one table of medians.

#include <algorithm>
#include <cstdio>
#include <map>
#include <random>

#include "bench/timing.h"
#include "bench/workloads/interface.h"
#include "bench/workloads/workloads.h"

namespace hydrastore::bench {
namespace {

constexpr std::size_t kTurns = 51;

struct Job {
  explicit Job(const std::filesystem::path& data_set)
      : source(ReadRows(data_set, "source")), target(ReadRows(data_set, "target")) {
    std::ranges::shuffle(source, std::mt19937(1));
    std::map<std::string_view, std::size_t> degrees;
    for (const Row& row : source) ++degrees[row.tail];
    hub = std::ranges::max_element(degrees, {}, [](auto& entry) { return entry.second; })->first;
    // The last of the facts are held back.
    const auto names = std::ranges::stable_partition(source, &Row::is_literal);
    const auto held_back = static_cast<std::ptrdiff_t>(std::min(kTurns, names.size() / 2));
    later.assign(source.end() - held_back, source.end());
    source.resize(source.size() - later.size());
  }

  std::vector<Row> source;
  std::vector<Row> target;
  std::vector<Row> later;
  std::string hub;
};

using Column = std::vector<std::pair<const char*, double>>;
constexpr double kLacking = -1;

Column Time(const Interface& way, const Job& job) {
  Column column;
  const auto once = [&](const char* feature, const std::function<void()>& work) {
    column.emplace_back(feature, work ? Seconds(work) : kLacking);
  };
  const auto each = [&](const char* feature, auto work) {
    std::vector<double> seconds;
    seconds.reserve(job.later.size());
    for (const Row& row : job.later) seconds.push_back(Seconds([&] { work(row); }));
    std::ranges::sort(seconds);
    column.emplace_back(feature, seconds.at(seconds.size() / 2));
  };
  const auto write = [&](Verb verb, const Row& row) { way.write(verb, "source", {&row, 1}); };

  once("Storing both graphs", [&] {
    way.write(Verb::kLoad, "target", job.target);
    way.write(Verb::kLoad, "source", job.source);
  });
  once("First alignment", way.align);
  each("One fact, durable and aligned", [&](const Row& row) { write(Verb::kAdd, row); });
  each("One fact at the largest hub", [&](Row row) {
    row.tail = job.hub;
    write(Verb::kAdd, row);
  });
  each("One retraction", [&](const Row& row) { write(Verb::kRetract, row); });
  each("`get`", [&](const Row& row) { way.get(row.head); });
  each("`explain`", [&](const Row& row) { way.explain(row.head); });
  once("`facts --during` one day", [&] { way.during("1950-06-15"); });
  once("`export`", way.export_links);
  once("`verify`", way.verify);
  const auto replace = [&] { way.write(Verb::kReplace, "source", job.source); };
  once("`--replace` by nearly the same", way.replaces ? std::function(replace) : nullptr);
  once("Closing and opening", way.reopen);
  return column;
}

void PrintCell(double seconds) {
  if (seconds == kLacking) {
    std::printf(" |");
  } else if (seconds < 1) {
    std::printf(" %.3g ms |", 1000 * seconds);
  } else {
    std::printf(" %.3g s |", seconds);
  }
}

}  // namespace

void TimeInterfaces(const std::filesystem::path& data_set) {
  const Job job(data_set);
  std::vector<Column> columns;
  std::printf("| |");
  for (const auto open : {InCpp, InC, ByCommands, OverHttp}) {
    const cli::TemporaryFolder folder = ScratchFolder();
    const Interface way = open(folder.path() / "store");
    columns.push_back(Time(way, job));
    std::printf(" %s |", way.name);
  }
  std::printf("\n|---|---|---|---|---|\n");
  for (std::size_t row = 0; row < columns[0].size(); ++row) {
    std::printf("| %s |", columns[0][row].first);
    for (const Column& column : columns) PrintCell(column[row].second);
    std::printf("\n");
  }
}

}  // namespace hydrastore::bench
