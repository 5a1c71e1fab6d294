#include <absl/strings/str_format.h>

#include <algorithm>
#include <cstdint>
#include <string>

#include "tools/cli/phrases.h"
#include "tools/cli/reports.h"
#include "tools/cli/terminal.h"

namespace hydrastore::cli {
namespace {

// An Alignment or a Match.
std::string Entity(const auto& entity) { return Phrase(entity.graph, {entity.id, entity.name}); }

const char* Standing(const Match& match) {
  if (match.judged) return "judged";
  return match.accepted ? "accepted" : "candidate";
}

std::string Deed(Verdict verdict, std::size_t count) {
  const std::string pairs = Count(count, "pair", "pairs");
  if (verdict == Verdict::kForget) return "forgot any judgement of " + pairs;
  if (verdict == Verdict::kNoCounterpart) {
    return "judged " + Count(count, "entity", "entities") + " to have no counterpart";
  }
  return "judged " + pairs + (verdict == Verdict::kSame ? " the same" : " different");
}

// Only what is out of the ordinary.
std::string Steering(const GraphStatus& graph) {
  std::string text;
  if (graph.settings.min_confidence != Settings().min_confidence) {
    absl::StrAppendFormat(&text, "  minimum confidence %g\n", graph.settings.min_confidence);
  }
  if (graph.settings.same_ids) text += "  equal IDs are the same entity\n";
  if (const auto precision = EstimatePrecision(graph)) {
    absl::StrAppendFormat(
        &text, "  precision about %.2f (%.2f to %.2f at 95%%), from %s\n", precision->share,
        precision->low, precision->high,
        Count(graph.sampled_right + graph.sampled_wrong, "sampled link", "sampled links"));
  }
  return text;
}

std::string Spending(const char* kind, const ModelUsage& usage) {
  if (usage.model.empty()) return "";
  const std::string problem = usage.problem.empty() ? "" : "; last time, " + usage.problem;
  return Printable(absl::StrFormat("%s %s: %s, %s%s", kind, usage.model,
                                   Count(usage.calls, "call", "calls"),
                                   Count(usage.tokens, "token", "tokens"), problem)) +
         '\n';
}

}  // namespace

std::string FourDecimals(double share) { return absl::StrFormat("%.4f", share); }

std::string AsText(const IngestReport& report) {
  const WriteReport& written = report.written;
  std::string text;
  const auto tell = [&](const char* did, const char* would, std::uint64_t facts,
                        std::uint64_t entities, std::uint64_t names) {
    absl::StrAppendFormat(&text, "%s: %s %s, %s and %s\n", Printable(report.graph),
                          report.dry_run ? would : did, Count(facts, "fact", "facts"),
                          Count(entities, "entity", "entities"), Count(names, "name", "names"));
  };
  if (!report.retracts)
    tell("added", "would add", written.facts_added, written.entities_added, written.names_added);
  if (report.retracts ||
      written.facts_removed + written.entities_removed + written.names_removed > 0) {
    tell("removed", "would remove", written.facts_removed, written.entities_removed,
         written.names_removed);
  }
  if (written.judgements_removed > 0)
    text += "  and " + Count(written.judgements_removed, "judgement", "judgements") + '\n';
  if (written.name_vectors_removed > 0)
    text += "  and " + Count(written.name_vectors_removed, "name vector", "name vectors") + '\n';
  if (written.entities_left_bare > 0) {
    text += "  " + Count(written.entities_left_bare, "entity is", "entities are") +
            " left with names alone, which can still be linked; --names covers those too\n";
  }
  if (written.needs_force && report.dry_run)
    text += "  that is most of the graph, and needs --force\n";
  if (written.name_vectors_set > 0) {
    text +=
        "  " + Count(written.name_vectors_set, "name vector was", "name vectors were") + " set\n";
  }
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
  constexpr std::size_t kShown = 10;
  std::string text = report.verdicts.empty() ? "no row has a verdict\n" : "";
  for (const auto& [verdict, count] : report.verdicts) text += Deed(verdict, count) + '\n';
  const auto& replaced = report.judged.replaced;
  for (std::size_t at = 0; at < std::min(replaced.size(), kShown); ++at) {
    text += "  no longer holds: " + Phrase(replaced[at]) + '\n';
  }
  if (replaced.size() > kShown)
    text += "  and " + std::to_string(replaced.size() - kShown) + " more\n";
  if (report.judged.repeated > 0) {
    text += "  " +
            Count(report.judged.repeated, "replaces an earlier judgement",
                  "replace earlier judgements") +
            " to the same effect\n";
  }
  return text;
}

std::string AsText(const LinkChange& change) {
  return absl::StrFormat("%d\t%s\t%s\t%s\t%s\t%s\t%s\n", change.seq,
                         change.linked ? "linked" : "unlinked", change.source_graph, change.source,
                         change.target_graph, change.target, FourDecimals(change.confidence));
}

std::string AsText(const VerifyReport& report) {
  std::string text;
  for (const std::string& problem : report.problems) text += Printable(problem) + '\n';
  return text.empty() ? "the store is sound\n" : text;
}

std::string AsText(const DoneReport& report) { return Printable(report.sentence) + '\n'; }

std::string AsText(const AlignReport& report) {
  if (report.rounds == 0 && report.searches == 0) return "nothing to align\n";
  return absl::StrFormat("aligned in %s, with %s to entities and %s of the bank\n",
                         Count(report.rounds, "round", "rounds"),
                         Count(report.visits, "visit", "visits"),
                         Count(report.searches, "search", "searches"));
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
  absl::StrAppendFormat(&text, "over %s, which say nothing of %s\n",
                        Count(scores.gold_links, "gold link", "gold links"),
                        Count(scores.unjudged_links, "accepted link", "accepted links"));
  for (const auto& [name, gold_links, hits1] : scores.scenarios) {
    absl::StrAppendFormat(&text, "Hits@1 %-14s  %s over %s\n", name, FourDecimals(hits1),
                          Count(gold_links, "link", "links"));
  }
  if (scores.gold_unmatched == 0) return text;
  return text + absl::StrFormat(
                    "of %s without a counterpart, a share of %s is linked\ncalibration error %s\n",
                    Count(scores.gold_unmatched, "source", "sources"),
                    FourDecimals(scores.unmatched_linked), FourDecimals(scores.ece));
}

std::string AsText(const Status& status) {
  std::string text = status.graphs.empty() ? "no graphs\n" : "";
  for (const GraphStatus& graph : status.graphs) {
    absl::StrAppendFormat(&text, "%s: %s, %s%s\n", Printable(graph.name),
                          Count(graph.entities, "entity", "entities"),
                          Count(graph.facts, "fact", "facts"),
                          &graph == &status.graphs.front() ? " (the reference)" : "");
    text += Steering(graph);
  }
  for (const auto& [name, stage] : kStageNames) {
    if (!(status.stages.*stage)) text += "switched off: " + std::string(name) + '\n';
  }
  text += Spending("language model", status.llm) + Spending("encoder of names", status.embed);
  if (status.searches_waiting > 0) {
    text +=
        Count(status.searches_waiting, "search of the bank waits", "searches of the bank wait") +
        " for align\n";
  }
  if (status.queued == 0) return text + "nothing is queued\n";
  return text + Count(status.queued, "change is", "changes are") + " queued\n";
}

}  // namespace hydrastore::cli
