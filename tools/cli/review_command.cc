#include <absl/strings/ascii.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <filesystem>
#include <iostream>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "tools/cli/export.h"
#include "tools/cli/opening.h"
#include "tools/cli/or_throw.h"
#include "tools/cli/phrases.h"
#include "tools/cli/reports.h"
#include "tools/cli/terminal.h"

namespace hydrastore::cli {
namespace {

constexpr std::size_t kItemsInACell = 3;

// The weightiest terms of one sign.
std::string Weightiest(const Explanation& why, double sign) {
  std::vector<EvidenceTerm> terms = why.terms;
  std::erase_if(terms, [&](const EvidenceTerm& term) { return term.log_odds * sign <= 0; });
  std::ranges::sort(terms, {}, [&](const EvidenceTerm& term) { return -sign * term.log_odds; });
  terms.resize(std::min(terms.size(), kItemsInACell));
  return absl::StrJoin(terms, "; ", [](std::string* text, const EvidenceTerm& term) {
    absl::StrAppendFormat(text, "%s (%+.1f)", term.meaning, term.log_odds);
  });
}

std::string Neighbours(const Explanation& why) {
  return absl::StrJoin(
      std::span(why.shared).first(std::min(why.shared.size(), kItemsInACell)), "; ",
      [](std::string* text, const SharedNeighbour& shared) { *text += Phrase(shared.target); });
}

// The two entities, in the order of the command's graphs.
std::pair<const Named&, const Named&> Ends(const Explanation& why, const GraphPair& graphs) {
  if (why.source_graph == graphs.source) return {why.source, why.target};
  return {why.target, why.source};
}

void WriteTable(const ReviewCommand& command, std::span<const Question> questions, Output& output) {
  constexpr std::array kReasons = {"doubtful", "doubtful_seed", "sample"};
  const OutputFormat format = command.output.format;
  formats::RowWriter rows(
      RowFormatOf(format),
      {"verdict", "source_name", "target_name", "source", "target", "confidence", "reason",
       "evidence_for", "evidence_against", "shared_neighbours"},
      SinkOf(output, format));
  for (const auto& [kind, why] : questions) {
    const auto [source, target] = Ends(why, command.graphs);
    rows.Write({"", source.name, target.name, source.id, target.id, why.confidence,
                kReasons.at(static_cast<std::size_t>(kind)), Weightiest(why, 1),
                Weightiest(why, -1), Neighbours(why)});
  }
  Finish(rows);
  output.Commit();
}

// One that cannot be read may hold them under an edited header, or in another charset.
bool MayHoldVerdicts(const std::string& path) {
  std::error_code unknown;
  if (path == "-" || !std::filesystem::is_regular_file(path, unknown) ||
      std::filesystem::is_empty(path))
    return false;
  try {
    return !formats::ReadLinks(path).empty();
  } catch (const std::runtime_error&) {
    return true;
  }
}

// 'y', 'n', 's' or 'q'.
char AskIfSame() {
  for (std::string line;;) {
    Print("\nAre they the same? y(es), n(o), s(kip), q(uit): ");
    if (!std::getline(std::cin, line)) return 'q';
    const std::string answer = absl::AsciiStrToLower(absl::StripAsciiWhitespace(line));
    for (const std::string_view word : {"yes", "no", "skip", "quit"}) {
      if (answer == word || answer == word.substr(0, 1)) return word[0];
    }
  }
}

// Each answer is stored at once, and the store is not held while the person thinks.
void Ask(const ReviewCommand& command, std::span<const Question> questions) {
  std::size_t asked = 0;
  std::size_t judged = 0;
  for (const Question& question : questions) {
    const Explanation& why = question.evidence;
    Print(absl::StrFormat("\n--- %d of %d%s ---\n%s", ++asked, questions.size(),
                          question.kind == Question::Kind::kDoubtfulSeed
                              ? ": a given link that the evidence is against"
                              : "",
                          AsText(why)));
    const char answer = AskIfSame();
    if (answer == 'q') break;
    if (answer == 's') continue;
    const Judgement judgement{why.source.id, why.target.id,
                              answer == 'y' ? Verdict::kSame : Verdict::kDifferent, command.author,
                              question.basis()};
    const JudgeReport report =
        OrThrow(OpenToWrite(command.store, Access::kWrite, /*threads=*/0)
                    .Judge(why.source_graph, why.target_graph, std::span(&judgement, 1)));
    ClearProgress();
    for (const StoredJudgement& old : report.replaced)
      Print("no longer holds: " + Phrase(old) + '\n');
    ++judged;
  }
  Print("\njudged " + Count(judged, "pair", "pairs") + '\n');
}

}  // namespace

ExitStatus Run(const ReviewCommand& command) {
  if (command.output.file && MayHoldVerdicts(*command.output.file)) {
    throw std::runtime_error(*command.output.file +
                             " may hold verdicts, which would be lost; give -o another name, or "
                             "link the file and remove it");
  }
  Output output(command.output.file);
  const std::vector<Question> questions =
      OrThrow(OpenForAnswers(command.store)
                  .Review(command.graphs.source, command.graphs.target, command.options));
  if (questions.empty())
    Say(command.options.sample ? "there is no inferred link to draw" : "no pair is in doubt");
  if (!command.asks) WriteTable(command, questions, output);
  if (command.asks && !questions.empty()) Ask(command, questions);
  return ExitStatus::kDone;
}

}  // namespace hydrastore::cli
