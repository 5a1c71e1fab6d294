#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "hydrastore/alignment.h"
#include "hydrastore/inspection.h"
#include "hydrastore/write.h"
#include "tools/cli/scorer.h"

// What the commands report, for a person and for a program. All of it ends in a line break.
namespace hydrastore::cli {

struct IngestReport {
  std::string graph;
  WriteReport written;
};

struct LinkReport {
  std::size_t pairs = 0;
  Verdict verdict = Verdict::kSame;
};

struct ExportRow {
  const Alignment& source;
  const Match& target;
  std::size_t rank;
};

std::string AsText(const IngestReport& report);
std::string AsText(const LinkReport& report);
std::string AsText(const AlignReport& report);
std::string AsText(const Alignment& alignment);
std::string AsText(const Scores& scores);
std::string AsText(const Status& status);
std::string AsText(const Explanation& why);
std::string AsText(const EntityInspection& seen);
std::string AsText(const StoreInspection& seen);

std::string AsJson(const IngestReport& report);
std::string AsJson(const LinkReport& report);
std::string AsJson(const AlignReport& report);
std::string AsJson(const Alignment& alignment);
std::string AsJson(const Scores& scores);
std::string AsJson(const Status& status);
std::string AsJson(const ExportRow& row);
std::string AsJson(const Explanation& why);
std::string AsJson(const EntityInspection& seen);
std::string AsJson(const StoreInspection& seen);

std::string Render(const auto& report, bool json) { return json ? AsJson(report) : AsText(report); }

// A confidence or a score, as every output shows it.
std::string FourDecimals(double share);

}  // namespace hydrastore::cli
