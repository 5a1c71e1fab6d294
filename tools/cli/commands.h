#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "hydrastore/stages.h"
#include "hydrastore/write.h"
#include "tools/formats/readers.h"

// The commands as plain values. Each Run gives its exit status, or throws where it fails.
namespace hydrastore::cli {

enum class ExitStatus : std::uint8_t { kDone = 0, kFailed = 1, kUsage = 2, kNoSuchEntity = 3 };

struct GraphPair {
  std::string source;
  std::string target;
};

struct GraphFiles {
  std::vector<std::string> facts;
  std::optional<std::string> names;
  std::optional<std::string> name_vectors;
};

struct ExportOptions {
  std::size_t top = 0;  // 0 is the accepted links.
  std::optional<std::string> file;
  bool json = false;
};

struct MatchCommand {
  GraphFiles source;
  GraphFiles target;
  std::optional<std::string> seeds;
  std::optional<std::string> store;
  ExportOptions output;
  Stages stages;
  unsigned threads = 0;
};

struct IngestCommand {
  std::string store;
  std::string graph;
  GraphFiles files;
  bool no_align = false;
  unsigned threads = 0;
  bool json = false;
};

struct LinkCommand {
  std::string store;
  GraphPair graphs;
  std::optional<std::string> file;
  formats::Link pair;  // Where there is no file.
  Verdict verdict = Verdict::kSame;
  bool no_align = false;
  unsigned threads = 0;
  bool json = false;
};

struct AlignCommand {
  std::string store;
  bool rebuild = false;
  Stages stages;
  unsigned threads = 0;
  bool json = false;
};

struct GetCommand {
  std::string store;
  std::string graph;
  std::vector<std::string> ids;
  std::size_t top = 0;
  bool json = false;
};

struct ExplainCommand {
  std::string store;
  std::string graph;
  std::string id;
  std::string other_id;
  bool json = false;
};

struct InspectCommand {
  std::string store;
  std::optional<std::string> graph;  // Without an entity, the store itself.
  std::string id;
  bool json = false;
};

struct ExportCommand {
  std::string store;
  GraphPair graphs;
  ExportOptions output;
};

struct EvalCommand {
  std::string store;
  GraphPair graphs;
  std::string gold;
  bool json = false;
};

struct StatusCommand {
  std::string store;
  bool json = false;
};

ExitStatus Run(const MatchCommand& command);
ExitStatus Run(const IngestCommand& command);
ExitStatus Run(const LinkCommand& command);
ExitStatus Run(const AlignCommand& command);
ExitStatus Run(const GetCommand& command);
ExitStatus Run(const ExplainCommand& command);
ExitStatus Run(const InspectCommand& command);
ExitStatus Run(const ExportCommand& command);
ExitStatus Run(const EvalCommand& command);
ExitStatus Run(const StatusCommand& command);

}  // namespace hydrastore::cli
