#include "tools/cli/advice.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/cli/or_throw.h"
#include "tools/cli/phrases.h"
#include "tools/cli/reports.h"
#include "tools/cli/terminal.h"

namespace hydrastore::cli {
namespace {

std::optional<Settings> SettingsOf(const Status& status, const GraphPair& graphs) {
  const std::string& reference = status.graphs.at(0).name;
  if (graphs.source != reference && graphs.target != reference) return std::nullopt;
  const std::string& later = graphs.source == reference ? graphs.target : graphs.source;
  const auto found = std::ranges::find(status.graphs, later, &GraphStatus::name);
  return found == status.graphs.end() ? std::nullopt : std::optional(found->settings);
}

// "names in both graphs", or nothing if both have them.
std::string Wanting(const char* what, double source_share, double target_share,
                    const GraphPair& graphs) {
  constexpr double kFew = 0.2;
  if (source_share >= kFew && target_share >= kFew) return "";
  if (source_share < kFew && target_share < kFew) return absl::StrCat(what, " in both graphs; ");
  return absl::StrCat(what, " in ", source_share < kFew ? graphs.source : graphs.target, "; ");
}

}  // namespace

void ExplainNoLinks(const Database& database, const GraphPair& graphs) {
  const Status status = OrThrow(database.GetStatus());
  const std::optional<Settings> settings = SettingsOf(status, graphs);
  if (!settings || status.queued > 0) return;
  for (const GraphStatus& graph : status.graphs) {
    if (graph.entities > 0 || (graph.name != graphs.source && graph.name != graphs.target))
      continue;
    return Say("no link was found, as " + graph.name + " is empty");
  }

  std::uint64_t open = 0;
  std::uint64_t without_candidate = 0;
  Unmatched best;
  OrThrow(database.ListUnmatched(graphs.source, graphs.target, [&](const Unmatched& why) {
    if (why.reason == Unmatched::Reason::kJudgedAlone) return;
    ++open;
    if (why.reason == Unmatched::Reason::kNoCandidate) {
      ++without_candidate;
    } else if (best.candidate.id.empty() || why.confidence > best.confidence) {
      best = why;
    }
  }));
  if (open == 0) return;
  if (without_candidate == open) {
    Say("no link was found: no two entities have a name, a date, a value or a linked neighbour in "
        "common");
  } else {
    Say(absl::StrFormat(
        "no link was found: the likeliest pair, %s and %s, is at %s, and the minimum is %g",
        Phrase(best.entity), Phrase(best.candidate), FourDecimals(best.confidence),
        settings->min_confidence));
  }
  const Prospects offer = OrThrow(database.Assess(graphs.source, graphs.target));
  Say(absl::StrCat("what would help: ",
                   best.confidence > Settings().min_confidence ? "a lower --min-confidence; " : "",
                   Wanting("names", offer.source.named, offer.target.named, graphs),
                   Wanting("dates", offer.source.dated, offer.target.dated, graphs),
                   "a few known links, from --seeds, link or review"));
}

void SuggestSameIds(const Database& database, const GraphPair& graphs) {
  constexpr double kMany = 0.25;
  const std::optional<Settings> settings = SettingsOf(OrThrow(database.GetStatus()), graphs);
  if (!settings || settings->same_ids) return;
  const Prospects offer = OrThrow(database.Assess(graphs.source, graphs.target));
  // Two graphs that each count from 1 share their IDs too.
  if (offer.equal_ids < kMany || offer.equal_ids_linked_otherwise > offer.equal_ids / 4) return;
  Say(
      absl::StrFormat("%s and %s share about %.0f%% of the smaller one's IDs; if equal IDs are the "
                      "same entity, say so with --same-ids",
                      graphs.source, graphs.target, 100 * offer.equal_ids));
}

}  // namespace hydrastore::cli
