#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "bench/data_set.h"

namespace hydrastore::bench {

// Each but the first is durable and aligned when it returns.
enum class Verb { kLoad, kAdd, kRetract, kReplace };

// One way to use a store, which it has opened. Questions are about the graph "source". What the
// interface lacks is empty.
struct Interface {
  const char* name;
  std::function<void(Verb verb, const std::string& graph, std::span<const Row> rows)> write;
  std::function<void()> align;
  std::function<void(const std::string& id)> get;
  std::function<void(const std::string& id)> explain;
  std::function<void(const std::string& day)> during;
  std::function<void()> export_links{};
  std::function<void()> verify{};
  std::function<void()> reopen{};
  bool replaces = true;
};

Interface InCpp(const std::filesystem::path& store);
Interface InC(const std::filesystem::path& store);
Interface ByCommands(const std::filesystem::path& store);
Interface OverHttp(const std::filesystem::path& store);

// Runs the program to its end, without a shell and with its output thrown away.
void RunCommand(std::vector<std::string> arguments);

}  // namespace hydrastore::bench
