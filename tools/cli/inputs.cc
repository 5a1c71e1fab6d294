#include "tools/cli/inputs.h"

#include <atomic>
#include <cstdint>
#include <functional>

#include "tools/cli/terminal.h"

namespace hydrastore::cli {
namespace {

formats::Observer TerminalObserver() {
  static std::atomic<std::uint64_t> total = 0;  // Files that are read side by side share a line.
  const auto show = [](std::uint64_t rows) {
    ShowActivity("Reading: " + std::to_string(total += rows) + " rows");
  };
  return {.on_rows = show, .on_warning = Say};
}

Write Load(const GraphFiles& files, decltype(&Write::AddFact) take_fact,
           decltype(&Write::AddName) take_name) {
  Write write;
  for (const std::string& path : files.facts) {
    formats::ReadFacts(path, std::bind_front(take_fact, &write), TerminalObserver());
  }
  if (files.names)
    formats::ReadNames(*files.names, std::bind_front(take_name, &write), TerminalObserver());
  if (files.name_vectors) {
    formats::ReadNameVectors(*files.name_vectors, std::bind_front(&Write::SetNameVector, &write),
                             TerminalObserver());
  }
  return write;
}

}  // namespace

Write LoadGraph(const GraphFiles& files) { return Load(files, &Write::AddFact, &Write::AddName); }

Write LoadRetractions(const GraphFiles& files) {
  return Load(files, &Write::RetractFact, &Write::RetractName);
}

std::vector<formats::Link> LoadLinks(const std::string& path) {
  return formats::ReadLinks(path, TerminalObserver());
}

}  // namespace hydrastore::cli
