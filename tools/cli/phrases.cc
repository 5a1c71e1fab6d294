#include "tools/cli/phrases.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>

#include "tools/cli/terminal.h"

namespace hydrastore::cli {
namespace {

std::string Short(const Named& entity) {
  if (entity.id.empty()) return '"' + entity.name + '"';
  return entity.name.empty() ? entity.id : entity.name;
}

std::string When(const Interval& when) {
  if (when.start == when.end) return when.start.Iso();
  if (!when.start.known()) return "until " + when.end.Iso();
  return when.end.known() ? when.start.Iso() + " to " + when.end.Iso() : "from " + when.start.Iso();
}

}  // namespace

std::string Count(std::uint64_t count, const char* one, const char* many) {
  return absl::StrFormat("%d %s", count, count == 1 ? one : many);
}

std::string Phrase(const Named& entity) {
  const bool both = !entity.id.empty() && !entity.name.empty() && entity.name != entity.id;
  return Printable(both ? entity.id + " (" + entity.name + ')' : Short(entity));
}

std::string Phrase(const std::string& graph, const Named& entity) {
  return Printable(graph) + ' ' + Phrase(entity);
}

std::string Phrase(const NamedFact& fact) {
  const std::string when = When(fact.when);
  return Printable(absl::StrCat(Short(fact.head), " | ", fact.relation, " | ", Short(fact.tail),
                                when.empty() ? "" : " | ", when,
                                fact.inferred ? " (inferred)" : ""));
}

std::string Phrase(const StoredJudgement& judgement) {
  const auto& [source, target, verdict, author, time, basis] = judgement;
  const std::string claim =
      verdict == Verdict::kNoCounterpart
          ? source + target + " has no counterpart"
          : source + " and " + target + (verdict == Verdict::kSame ? " are the same" : " differ");
  return Printable(
      absl::StrCat(claim, ", said ", author.empty() ? "someone" : author, " at ", Timestamp(time)));
}

}  // namespace hydrastore::cli
