#include <absl/strings/str_format.h>

#include <algorithm>
#include <cstdint>
#include <string>

#include "tools/cli/reports.h"
#include "tools/cli/terminal.h"

namespace hydrastore::cli {
namespace {

std::string Count(std::uint64_t count, const char* one, const char* many) {
  return absl::StrFormat("%d %s", count, count == 1 ? one : many);
}

// An Alignment or a Match.
std::string Entity(const auto& entity) {
  std::string text = entity.graph + ' ' + entity.id;
  if (!entity.name.empty() && entity.name != entity.id) text += " (" + entity.name + ')';
  return Printable(text);
}

const char* Standing(const Match& match) {
  if (match.judged) return "judged";
  return match.accepted ? "accepted" : "candidate";
}

}  // namespace

std::string FourDecimals(double share) { return absl::StrFormat("%.4f", share); }

std::string AsText(const IngestReport& report) {
  const WriteReport& written = report.written;
  std::string text = absl::StrFormat("%s: added %s, %s and %s\n", Printable(report.graph),
                                     Count(written.facts_added, "fact", "facts"),
                                     Count(written.entities_added, "entity", "entities"),
                                     Count(written.names_added, "name", "names"));
  if (written.facts_repeated > 0) {
    text += "  " + Count(written.facts_repeated, "fact was", "facts were") + " there already\n";
  }
  if (written.reversed_intervals > 0) {
    text += "  " +
            Count(written.reversed_intervals, "interval ends before it starts",
                  "intervals end before they start") +
            " (kept as given)\n";
  }
  return text;
}

std::string AsText(const LinkReport& report) {
  const std::string pairs = Count(report.pairs, "pair", "pairs");
  if (report.verdict == Verdict::kForget) return "forgot any judgement of " + pairs + '\n';
  return "judged " + pairs + (report.verdict == Verdict::kSame ? " the same\n" : " different\n");
}

std::string AsText(const AlignReport& report) {
  if (report.rounds == 0) return "nothing to align\n";
  return absl::StrFormat("aligned in %s, with %s to entities\n",
                         Count(report.rounds, "round", "rounds"),
                         Count(report.visits, "visit", "visits"));
}

std::string AsText(const Alignment& alignment) {
  std::string text = Entity(alignment) + '\n';
  if (std::ranges::none_of(alignment.matches, &Match::accepted)) text += "  no match\n";
  for (const Match& match : alignment.matches) {
    absl::StrAppendFormat(&text, "  %-9s  %s  %s\n", Standing(match),
                          FourDecimals(match.confidence), Entity(match));
  }
  return text;
}

std::string AsText(const Scores& scores) {
  std::string text;
  for (const auto& [label, score] : {std::pair{"Hits@1", scores.hits1},
                                     {"Hits@10", scores.hits10},
                                     {"MRR", scores.mrr},
                                     {"precision", scores.precision},
                                     {"recall", scores.recall},
                                     {"F1", scores.f1}}) {
    absl::StrAppendFormat(&text, "%-9s  %s\n", label, FourDecimals(score));
  }
  return text + absl::StrFormat("over %s, which say nothing of %s\n",
                                Count(scores.gold_links, "gold link", "gold links"),
                                Count(scores.unjudged_links, "accepted link", "accepted links"));
}

std::string AsText(const Status& status) {
  std::string text = status.graphs.empty() ? "no graphs\n" : "";
  for (const GraphStatus& graph : status.graphs) {
    absl::StrAppendFormat(&text, "%s: %s, %s%s\n", Printable(graph.name),
                          Count(graph.entities, "entity", "entities"),
                          Count(graph.facts, "fact", "facts"),
                          &graph == &status.graphs.front() ? " (the reference)" : "");
  }
  if (status.queued == 0) return text + "nothing is queued\n";
  return text + Count(status.queued, "change is", "changes are") + " queued\n";
}

}  // namespace hydrastore::cli
