#include <algorithm>
#include <array>
#include <cstdio>
#include <exception>
#include <string>
#include <string_view>
#include <vector>

#include "bench/workloads/workloads.h"

namespace hydrastore::bench {
namespace {

using DataSets = std::span<const std::filesystem::path>;

template <void (*run)(const std::filesystem::path&)>
void OneByOne(DataSets data_sets) {
  std::ranges::for_each(data_sets, run);
}

struct Workload {
  std::string_view name;
  const char* about;
  void (*run)(DataSets data_sets);
};

constexpr std::array<Workload, 6> kWorkloads = {{
    {"formats", "ingest, in each file format", OneByOne<TimeFormats>},
    {"interfaces", "every feature through C++, C, the command line and HTTP",
     OneByOne<TimeInterfaces>},
    {"live", "single facts and look-ups, against a rebuild", TimeLiveStores},
    {"agreement", "how far a live store's links are from a rebuild's", OneByOne<MeasureAgreement>},
    {"batches", "the same for a set that grows in batches", OneByOne<MeasureBatches>},
    {"bank", "the recall of the bank's indexes", OneByOne<MeasureBank>},
}};

int Run(int count, char** arguments) {
  const std::string_view name = count > 1 ? arguments[1] : "";
  const auto* workload = std::ranges::find(kWorkloads, name, &Workload::name);
  if (count == 4 && name == "generate") {
    Generate(arguments[2], std::stoull(arguments[3]));
  } else if (count == 5 && name == "multiply") {
    Multiply(arguments[2], arguments[3], static_cast<unsigned>(std::stoul(arguments[4])));
  } else if (count >= 3 && workload != kWorkloads.end()) {
    workload->run(std::vector<std::filesystem::path>(arguments + 2, arguments + count));
  } else {
    std::fputs("usage: benchmark WORKLOAD DATA_SET_FOLDER...\n", stderr);
    std::fputs("       benchmark generate DATA_SET_FOLDER FACTS\n", stderr);
    std::fputs("       benchmark multiply DATA_SET_FOLDER ORIGINAL_FOLDER COPIES\n", stderr);
    for (const Workload& each : kWorkloads) {
      std::fprintf(stderr, "  %-12s%s\n", std::string(each.name).c_str(), each.about);
    }
    return 2;
  }
  return 0;
}

}  // namespace
}  // namespace hydrastore::bench

int main(int count, char** arguments) try {
  return hydrastore::bench::Run(count, arguments);
} catch (const std::exception& failure) {
  std::fprintf(stderr, "benchmark: %s\n", failure.what());
  return 1;
}
