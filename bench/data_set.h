#pragma once

#include <filesystem>
#include <fstream>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "hydrastore/database.h"
#include "tools/cli/temporary_folder.h"
#include "tools/formats/readers.h"

namespace hydrastore::bench {

using Ids = std::set<std::string, std::less<>>;

// A fact that owns its text.
struct Row {
  static Row Of(const Fact& fact);
  [[nodiscard]] Fact fact() const;

  std::string head;
  std::string relation;
  std::string tail;
  std::string start{};
  std::string end{};
  bool is_literal = false;
};

// Reads one side ("source" or "target") of a data set's folder: SIDE.tsv, SIDE.batchN.tsv and
// SIDE.names.tsv, plain or gzipped.
void ReadSide(const std::filesystem::path& folder, const std::string& side,
              const formats::FactSink& facts, const formats::NameSink& names);

// The same into a Write, without whatever mentions an entity of `left_out`.
Write ReadSide(const std::filesystem::path& folder, const std::string& side,
               const Ids& left_out = {});

// The same as rows, with the names as literals.
std::vector<Row> ReadRows(const std::filesystem::path& folder, const std::string& side);

// Loads the graphs "target" and "source", and the seeds, without aligning them.
void Load(Database& database, Write source, Write target, const std::vector<formats::Link>& seeds);

// A stream that throws when a write fails.
std::ofstream NewFile(const std::filesystem::path& file);

inline cli::TemporaryFolder ScratchFolder() {
  return cli::TemporaryFolder(std::filesystem::temp_directory_path() / "hydrastore-bench-");
}

}  // namespace hydrastore::bench
