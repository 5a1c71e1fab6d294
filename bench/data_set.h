#pragma once

#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "hydrastore/database.h"
#include "tools/formats/readers.h"

namespace hydrastore::bench {

using Ids = std::set<std::string, std::less<>>;

// Reads one side ("source" or "target") of a data set's folder: SIDE.tsv, SIDE.batchN.tsv and
// SIDE.names.tsv, plain or gzipped.
void ReadSide(const std::filesystem::path& folder, const std::string& side,
              const formats::FactSink& facts, const formats::NameSink& names);

// The same into a Write, without whatever mentions an entity of `left_out`.
Write ReadSide(const std::filesystem::path& folder, const std::string& side,
               const Ids& left_out = {});

// Loads the graphs "target" and "source", and the seeds, without aligning them.
void Load(Database& database, Write source, Write target, const std::vector<formats::Link>& seeds);

// The main function of a program whose one argument is a data set's folder.
int RunOnDataSet(int count, char** arguments, void (*run)(const std::filesystem::path& data_set));

}  // namespace hydrastore::bench
