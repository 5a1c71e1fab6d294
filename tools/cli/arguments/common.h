#pragma once

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "hydrastore/alignment.h"
#include "tools/cli/commands.h"

// Options that several commands share. These headers serve command_line.cc alone, so that CLI11
// is compiled once.
namespace hydrastore::cli {

inline constexpr unsigned kMaxThreads = 1024;

// What is wrong with an option's value is wrong usage.
template <typename T>
T Usable(const std::string& option, Result<T>&& value) {
  if (!value.ok()) throw CLI::ValidationError(option, value.error().message);
  if constexpr (!std::is_void_v<T>) return std::move(value).value();
}

inline CLI::Option* AddParsed(CLI::App& app, const std::string& name, const char* type,
                              const std::function<void(const std::string&)>& take,
                              const std::string& about) {
  return app.add_option_function<std::string>(name, take, about)->type_name(type);
}

// Takes one value or many, each as it was typed. CLI11's own lists split "[a,b]" at the comma.
inline CLI::Option* AddList(CLI::App& app, const std::string& name,
                            std::vector<std::string>& values, const std::string& about) {
  constexpr int kAny = CLI::detail::expected_max_vector_size;
  return app.add_option(name, values, about)
      ->expected(kAny, kAny)
      ->allow_extra_args(false)
      ->take_all();
}

// Takes one ID each time that it is given.
inline CLI::Option* AddRepeatable(CLI::App& app, const std::string& name,
                                  std::vector<std::string>& ids, const std::string& about) {
  return app.add_option(name, ids, about)->type_name("ID")->allow_extra_args(false);
}

// Marks an option as a file to read.
inline void Input(CLI::Option* option) { option->type_name("FILE"); }

inline void AddStore(CLI::App& app, std::string& store) {
  app.add_option("STORE", store, "The store's folder")->required();
}

inline void AddGraphs(CLI::App& app, GraphPair& graphs) {
  app.add_option("SOURCE", graphs.source, "The graph of the source column")->required();
  app.add_option("TARGET", graphs.target, "The graph of the target column")->required();
}

inline void AddJson(CLI::App& app, bool& json) {
  app.add_flag("--json", json, "Print JSON, one object a line");
}

inline void AddThreads(CLI::App& app, unsigned& threads) {
  app.add_option("--threads", threads, "Threads that align (default: one for each core)")
      ->type_name("N")
      ->check(CLI::Range(1U, kMaxThreads));
}

inline void AddWriteFlags(CLI::App& app, WriteFlags& flags) {
  app.add_flag("--no-align", flags.no_align, "Only queue the work, for a later command to do");
  AddThreads(app, flags.threads);
  AddJson(app, flags.json);
}

inline void AddDryRun(CLI::App& app, WriteFlags& flags) {
  app.add_flag("--dry-run", flags.dry_run, "Count what would change, and change nothing");
}

inline void AddTop(CLI::App& app, std::size_t& top) {
  app.add_option("--top", top, "List the best K candidates, accepted or not")
      ->type_name("K")
      ->check(CLI::Range(std::size_t{1}, kMaxCandidates));
}

inline void AddAuthor(CLI::App& app, std::string& author) {
  app.add_option("--author", author, "Who says so (default: your login name)")
      ->type_name("NAME")
      ->envname("USER");
}

inline void AddSettings(CLI::App& app, SettingsChange& settings) {
  const auto take_minimum = [&settings](double minimum) {
    if (std::isnan(minimum) || minimum <= 0 || minimum > 1) {
      throw CLI::ValidationError("--min-confidence", "it must be above 0, and at most 1");
    }
    settings.min_confidence = minimum;
  };
  app.add_option_function<double>("--min-confidence", take_minimum,
                                  "Accept only links this sure, from now on (at first: 0.62)")
      ->type_name("P");
  CLI::Option* same = app.add_flag_callback(
      "--same-ids", [&settings] { settings.same_ids = true; },
      "Equal IDs are the same entity, from now on");
  app.add_flag_callback(
         "--no-same-ids", [&settings] { settings.same_ids = false; }, "Take that back")
      ->excludes(same);
}

inline void AddWithout(CLI::App& app, Stages& stages) {
  std::string names;
  for (const auto& [name, stage] : kStageNames)
    names.append(names.empty() ? "" : ", ").append(name);
  const auto switch_off = [&stages, names](const std::vector<std::string>& unwanted) {
    for (const std::string& name : unwanted) {
      const auto* found =
          std::ranges::find(kStageNames, name, [](auto& each) { return each.first; });
      if (found == kStageNames.end()) {
        throw CLI::ValidationError("--without",
                                   std::string(name).append(" is not one of ").append(names));
      }
      stages.*found->second = false;
    }
    if (!stages.dense && !stages.evidence) {
      throw CLI::ValidationError("--without", "either dense or evidence must run");
    }
  };
  app.add_option_function<std::vector<std::string>>("--without", switch_off,
                                                    "Switch off any of: " + names)
      ->type_name("STAGE,...")
      ->delimiter(',')
      ->allow_extra_args(false);
}

}  // namespace hydrastore::cli
