#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <string>

#include "tools/cli/phrases.h"
#include "tools/cli/reports.h"
#include "tools/cli/terminal.h"

namespace hydrastore::cli {
namespace {

using absl::StrAppend;
using absl::StrAppendFormat;

std::string Conclusion(const Explanation& why) {
  const std::string confidence = " at " + FourDecimals(why.confidence);
  switch (why.outcome) {
    case Outcome::kAccepted:
      return "Linked," + confidence + '.';
    case Outcome::kJudgedSame:
      return "Linked: a person said so, whatever the evidence.";
    case Outcome::kSameId:
      return "Linked: they have the same ID, whatever the evidence.";
    case Outcome::kJudgedDifferent:
      return "Not linked: a person said that they differ, whatever the evidence.";
    case Outcome::kJudgedAlone:
      return "Not linked: a person said that one of the two has no counterpart.";
    case Outcome::kTooWeak:
      return "Not linked: the evidence makes \"no match\" the likelier.";
    case Outcome::kBelowMinimum:
      return "Not linked: it is likely, but short of the minimum confidence that is set.";
    case Outcome::kTargetTaken:
      return "Not linked: " + Phrase(why.source_graph, why.rival_sources.front().entity) +
             " took " + Phrase(why.target) + '.';
    case Outcome::kSourceTaken:
      return "Not linked: " + Phrase(why.source) + " went to " +
             Phrase(why.target_graph, why.rival_targets.front().entity) + '.';
    case Outcome::kUndecided:
      return "Not linked: rivals and \"no match\" leave it" + confidence + '.';
    case Outcome::kNotNominated:
      return "Not linked: the pair is not among the candidates that were kept.";
    case Outcome::kNoCandidate:
      break;
  }
  if (!why.judgements.empty()) return "No match: a person said so.";
  return "No match: no entity of " +
         Printable(why.source.id.empty() ? why.source_graph : why.target_graph) +
         " shares enough to be a candidate. Name one, to see why not.";
}

std::string Verdicts(const Explanation& why) {
  std::string text = Conclusion(why) + '\n';
  for (const StoredJudgement& judgement : why.judgements)
    StrAppend(&text, "  ", Phrase(judgement), "\n");
  return text;
}

void AppendTerms(const Explanation& why, std::string& text) {
  text += "\nEvidence, as log odds against \"no match\":\n";
  for (const EvidenceTerm& term : why.terms) {
    StrAppendFormat(&text, "  %+7.2f  %s\n", term.log_odds, Printable(term.meaning));
  }
  StrAppendFormat(&text, "  %+7.2f  in all", why.log_odds);
  if (const double then = why.log_odds_when_weighed.value_or(why.log_odds);
      std::abs(then - why.log_odds) >= 0.01) {
    StrAppendFormat(&text, " (%+.2f when the engine last weighed the pair)", then);
  }
  text += '\n';
}

void AppendRest(std::size_t all, std::size_t listed, std::string& text) {
  if (all > listed) StrAppend(&text, "  and ", all - listed, " more\n");
}

void AppendLinks(const Explanation& why, std::string& text) {
  if (!why.shared.empty()) text += "\nShared neighbours:\n";
  for (const SharedNeighbour& shared : why.shared) {
    StrAppendFormat(&text, "  %s is %s at %.2f, weight %.2f\n", Phrase(shared.source),
                    Phrase(shared.target), shared.belief, shared.weight);
    for (const NamedFact& fact : shared.source_facts) {
      StrAppend(&text, "    ", Printable(why.source_graph), ": ", Phrase(fact), "\n");
    }
    for (const NamedFact& fact : shared.target_facts) {
      StrAppend(&text, "    ", Printable(why.target_graph), ": ", Phrase(fact), "\n");
    }
  }
  AppendRest(why.shared_count, why.shared.size(), text);
  if (!why.missing.empty())
    text += "\nAgainst it, facts with a matched neighbour that the other lacks:\n";
  for (const MissingLink& missing : why.missing) {
    StrAppendFormat(&text, "  %s: %s, weight %.2f\n", Printable(missing.graph),
                    Phrase(missing.fact), missing.weight);
  }
  AppendRest(why.missing_count, why.missing.size(), text);
}

// Draws intervals on one scale of years.
class Ruler {
 public:
  static constexpr std::size_t kWidth = 60;

  void Cover(std::span<const Interval> timeline) {
    for (const auto& [start, end] : timeline) {
      for (const TimePoint& point : {start, end}) {
        if (!point.known()) continue;
        first_ = std::min(first_, point.year());
        last_ = std::max(last_, point.year());
      }
    }
  }

  [[nodiscard]] std::string Axis() const {
    const std::string first = std::to_string(first_);
    return absl::StrFormat("%s%*d", first, kWidth - first.size(), last_);
  }

  [[nodiscard]] std::string Draw(std::span<const Interval> timeline) const {
    std::string row(kWidth, '.');
    for (const auto& [start, end] : timeline) {
      const std::size_t from = Column(start.known() ? start : end);
      const std::size_t to = Column(end.known() ? end : start);
      for (std::size_t column = from; column < to; ++column) {
        if (row[column] == '.') row[column] = '=';
      }
      row[from] = row[to] = '|';
    }
    return row;
  }

 private:
  [[nodiscard]] std::size_t Column(const TimePoint& point) const {
    const std::int64_t months = (point.year() - first_) * 12 + std::max(point.month() - 1, 0);
    return months * kWidth / ((last_ - first_ + 1) * 12);
  }

  std::int64_t first_ = std::numeric_limits<std::int64_t>::max();
  std::int64_t last_ = std::numeric_limits<std::int64_t>::min();
};

void AppendTimelines(const Explanation& why, std::string& text) {
  if (why.source_timeline.empty() && why.target_timeline.empty()) return;
  Ruler ruler;
  ruler.Cover(why.source_timeline);
  ruler.Cover(why.target_timeline);
  StrAppend(&text, "\nTimelines:\n  ", ruler.Axis(), "\n");
  StrAppend(&text, "  ", ruler.Draw(why.source_timeline), "  ", Printable(why.source_graph), "\n");
  StrAppend(&text, "  ", ruler.Draw(why.target_timeline), "  ", Printable(why.target_graph), "\n");
  text += why.shared_dates.empty() ? "  no date in common" : "  in common:";
  for (const TimePoint& date : why.shared_dates) StrAppend(&text, " ", date.Iso());
  text += '\n';
}

void AppendRivals(const std::string& title, std::span<const Rival> rivals, std::string& text) {
  constexpr std::size_t kShown = 3;
  if (!rivals.empty()) text += '\n' + title + ":\n";
  for (const Rival& rival : rivals.first(std::min(rivals.size(), kShown))) {
    const std::string evidence =
        std::isinf(rival.log_odds) ? "given" : absl::StrFormat("log odds %+.2f", rival.log_odds);
    StrAppendFormat(&text, "  %-9s  %s  %s, %s\n", rival.accepted ? "accepted" : "candidate",
                    FourDecimals(rival.confidence), Phrase(rival.entity), evidence);
  }
}

}  // namespace

std::string AsText(const Explanation& why) {
  if (why.outcome == Outcome::kNoCandidate) {
    return (why.source.id.empty() ? Phrase(why.target_graph, why.target)
                                  : Phrase(why.source_graph, why.source)) +
           '\n' + Verdicts(why);
  }
  std::string text = absl::StrCat(Phrase(why.source_graph, why.source), " and ",
                                  Phrase(why.target_graph, why.target), "\n", Verdicts(why));
  AppendTerms(why, text);
  AppendLinks(why, text);
  AppendTimelines(why, text);
  if (why.names) {
    StrAppendFormat(&text, "\nNames: \"%s\" and \"%s\" are %.2f alike\n",
                    Printable(why.names->source), Printable(why.names->target),
                    why.names->likeness);
  }
  if (why.name_vector_cosine)
    StrAppendFormat(&text, "\nName vectors: cosine %.2f\n", *why.name_vector_cosine);
  AppendRivals("Other candidates of " + Phrase(why.source), why.rival_targets, text);
  AppendRivals("Other claimants of " + Phrase(why.target), why.rival_sources, text);
  return text;
}

}  // namespace hydrastore::cli
