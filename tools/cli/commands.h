#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "hydrastore/audit.h"
#include "hydrastore/judgement.h"
#include "hydrastore/models.h"
#include "hydrastore/settings.h"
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

inline bool Any(const SettingsChange& change) { return change.min_confidence || change.same_ids; }

struct GraphFiles {
  std::vector<std::string> facts;
  std::optional<std::string> names;
  std::optional<std::string> name_vectors;
};

struct InputOptions {
  formats::Dialect dialect;
  bool skip_bad = false;
  std::string rejects_folder = ".";
};

enum class OutputFormat : std::uint8_t { kTsv, kCsv, kJsonLines, kSssom, kNTriples };

struct OutputOptions {
  std::optional<std::string> file;
  OutputFormat format = OutputFormat::kTsv;
};

enum class Listing : std::uint8_t { kLinks, kUnmatched, kJudgements };

struct ExportOptions {
  Listing listing = Listing::kLinks;
  std::size_t top = 0;  // 0 is the accepted links.
  OutputOptions output;
  std::optional<std::string> source_base;
  std::optional<std::string> target_base;
};

struct ModelFlags {
  ModelOptions options;
  bool dry_run = false;
};

struct MatchCommand {
  GraphFiles source;
  GraphFiles target;
  std::optional<std::string> benchmark;  // A folder, in place of those files.
  std::optional<std::string> seeds;
  InputOptions input;
  formats::Dialect source_dialect;
  formats::Dialect target_dialect;
  std::optional<std::string> store;
  ExportOptions links;
  SettingsChange settings;
  Stages stages;
  ModelFlags models;
  unsigned threads = 0;
};

struct WriteFlags {
  bool dry_run = false;
  bool no_align = false;
  unsigned threads = 0;
  bool json = false;
};

struct IngestCommand {
  std::string store;
  std::string graph;
  GraphFiles files;
  InputOptions input;
  bool replace = false;
  bool force = false;
  SettingsChange settings;
  ModelFlags models;
  WriteFlags flags;
};

struct RetractCommand {
  std::string store;
  std::string graph;
  GraphFiles files;
  InputOptions input;
  std::vector<std::string> entities;
  bool all = false;
  WriteFlags flags;
};

struct LinkCommand {
  std::string store;
  GraphPair graphs;
  std::optional<std::string> file;
  InputOptions input;
  std::optional<formats::Link> pair;
  std::vector<std::string> loners;  // Of the source graph.
  Verdict verdict = Verdict::kSame;
  std::string author;
  WriteFlags flags;
};

struct AlignCommand {
  std::string store;
  bool rebuild = false;
  SettingsChange settings;
  std::optional<std::string> graph;  // That the settings are for, if not all.
  Stages stages;
  ModelFlags models;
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
  ExportOptions links;
};

struct ReviewCommand {
  std::string store;
  GraphPair graphs;
  ReviewOptions options;
  OutputOptions output{.file = {}, .format = OutputFormat::kCsv};
  bool asks = false;  // On the terminal, instead of writing a table.
  std::string author;
};

struct FactsCommand {
  std::string store;
  std::string graph;
  std::string id;
  std::optional<Interval> during;
  bool fused = false;
  OutputOptions output;
};

struct EvalCommand {
  std::string store;
  GraphPair graphs;
  std::string gold;
  std::optional<std::string> unmatched;
  InputOptions input;
  bool json = false;
};

struct StatusCommand {
  std::string store;
  bool json = false;
};

struct ChangesCommand {
  std::string store;
  std::uint64_t since = 0;
  bool follow = false;
  std::optional<std::uint64_t> trim;
  bool json = false;
};

struct VerifyCommand {
  std::string store;
  bool json = false;
};

struct BackupCommand {
  std::string store;
  std::string copy;
  bool json = false;
};

ExitStatus Run(const MatchCommand& command);
ExitStatus Run(const IngestCommand& command);
ExitStatus Run(const RetractCommand& command);
ExitStatus Run(const LinkCommand& command);
ExitStatus Run(const AlignCommand& command);
ExitStatus Run(const GetCommand& command);
ExitStatus Run(const ExplainCommand& command);
ExitStatus Run(const InspectCommand& command);
ExitStatus Run(const ExportCommand& command);
ExitStatus Run(const ReviewCommand& command);
ExitStatus Run(const FactsCommand& command);
ExitStatus Run(const EvalCommand& command);
ExitStatus Run(const StatusCommand& command);
ExitStatus Run(const ChangesCommand& command);
ExitStatus Run(const VerifyCommand& command);
ExitStatus Run(const BackupCommand& command);

}  // namespace hydrastore::cli
