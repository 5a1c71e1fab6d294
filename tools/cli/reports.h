#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "hydrastore/alignment.h"
#include "hydrastore/change.h"
#include "hydrastore/inspection.h"
#include "hydrastore/write.h"
#include "tools/cli/scorer.h"

// What the commands report, for a person and for a program. All of it ends in a line break.
namespace hydrastore::cli {

struct IngestReport {
  std::string graph;
  WriteReport written;
  bool dry_run = false;
  bool retracts = false;
};

struct LinkReport {
  std::map<Verdict, std::size_t> verdicts;  // How many of each.
  JudgeReport judged;
};

struct VerifyReport {
  std::vector<std::string> problems;
};

// A deed without figures: "copy" and its folder, say.
struct DoneReport {
  std::string key;
  std::string value;
  std::string sentence;
};

std::string AsText(const IngestReport& report);
std::string AsText(const LinkReport& report);
std::string AsText(const AlignReport& report);
std::string AsText(const Alignment& alignment);
std::string AsText(const Scores& scores);
std::string AsText(const Status& status);
std::string AsText(const LinkChange& change);
std::string AsText(const VerifyReport& report);
std::string AsText(const DoneReport& report);
std::string AsText(const Explanation& why);
std::string AsText(const EntityInspection& seen);
std::string AsText(const StoreInspection& seen);

std::string AsJson(const IngestReport& report);
std::string AsJson(const LinkReport& report);
std::string AsJson(const AlignReport& report);
std::string AsJson(const Alignment& alignment);
std::string AsJson(const Scores& scores);
std::string AsJson(const Status& status);
std::string AsJson(const LinkChange& change);
std::string AsJson(const VerifyReport& report);
std::string AsJson(const DoneReport& report);
std::string AsJson(const Explanation& why);
std::string AsJson(const EntityInspection& seen);
std::string AsJson(const StoreInspection& seen);

std::string Render(const auto& report, bool json) { return json ? AsJson(report) : AsText(report); }

// A confidence or a score, as every output shows it.
std::string FourDecimals(double share);

}  // namespace hydrastore::cli
