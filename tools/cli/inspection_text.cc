#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>

#include <algorithm>
#include <span>
#include <string>

#include "tools/cli/phrases.h"
#include "tools/cli/reports.h"
#include "tools/cli/terminal.h"

namespace hydrastore::cli {
namespace {

using absl::StrAppend;
using absl::StrAppendFormat;

constexpr std::size_t kMaxRows = 30;  // JSON has them all.

// A titled list, with `row(item)` on each line.
void AppendList(const std::string& title, const auto& items, auto row, std::string& text) {
  StrAppend(&text, "\n", title, items.empty() ? ": none\n" : ":\n");
  for (const auto& item : std::span(items).first(std::min(items.size(), kMaxRows))) {
    StrAppend(&text, "  ", row(item), "\n");
  }
  if (items.size() > kMaxRows) StrAppend(&text, "  and ", items.size() - kMaxRows, " more\n");
}

std::string FirstValues(std::span<const float> values) {
  std::string text;
  for (const float value : values.first(4)) StrAppendFormat(&text, "%+.3f ", value);
  return absl::StrCat(text, "... (", values.size(), ")");
}

std::string Kept(std::span<const std::string> kept) {
  constexpr std::size_t kShown = 6;
  if (kept.empty()) return "none";
  return Printable(absl::StrJoin(kept.first(std::min(kept.size(), kShown)), ", ")) +
         (kept.size() > kShown ? absl::StrCat(" and ", kept.size() - kShown, " more") : "");
}

std::string Row(const LayerMember& member) {
  return absl::StrFormat("%6s  %-9s  %s%s",
                         member.similarity ? absl::StrFormat("%+.3f", *member.similarity) : "",
                         NameOf(member.mask), Phrase(member.target),
                         member.projector ? ", as masked to " + Phrase(*member.projector) : "");
}

void AppendFusion(const EntityInspection& seen, std::string& text) {
  constexpr std::array kTitles = {"L1, nearest by CSLS and nominated by the evidence",
                                  "L2, retrieved from the bank", "L3, the whole targets of L2"};
  for (std::size_t at = 0; at < seen.layers.size(); ++at) {
    const Layer& layer = seen.layers[at];
    AppendList(kTitles[at], layer.members, Row, text);
    if (layer.selected) StrAppend(&text, "  selected: ", Phrase(*layer.selected), "\n");
  }
  const auto phrase = [](const auto& item) { return Phrase(item); };
  AppendList("Conflict", seen.conflict, phrase, text);
  StrAppend(&text, "\nFused: ", seen.fused ? Phrase(*seen.fused) : "none", "\n");
  AppendList("Dates that the two would borrow from each other", seen.inferred, phrase, text);
}

}  // namespace

std::string AsText(const EntityInspection& seen) {
  std::string text =
      absl::StrCat(Phrase(seen.graph, seen.entity), ", against ", Printable(seen.other_graph),
                   seen.settled ? ": settled\n" : ": in doubt\n");
  AppendList(
      "Vectors", seen.vectors,
      [](const NamedVector& vector) {
        return absl::StrFormat("%-11s  %s", vector.name, FirstValues(vector.values));
      },
      text);
  AppendList(
      seen.is_source ? "Projections of its targets" : "Its projections, by source",
      seen.projections,
      [&](const ProjectionInfo& projection) {
        return absl::StrFormat(
            "%s  %-9s  %s: keeps %s", Hex(projection.entry), NameOf(projection.mask),
            Phrase(seen.is_source ? projection.target : projection.source), Kept(projection.kept));
      },
      text);
  AppendList(
      "Bank entries", seen.bank_entries,
      [](const BankEntryInfo& entry) {
        return absl::StrFormat("%s  %-9s  %s  %s", Hex(entry.fingerprint), NameOf(entry.mask),
                               FirstValues(entry.vector), Phrase(entry.target));
      },
      text);
  if (seen.is_source) AppendFusion(seen, text);
  return text;
}

std::string AsText(const StoreInspection& seen) {
  std::string text = "Column families:\n";
  for (const FamilySize& family : seen.families) {
    StrAppendFormat(&text, "  %-11s  %10d bytes, about %s\n", family.name, family.bytes,
                    Count(family.keys, "key", "keys"));
  }
  for (const PairInspection& pair : seen.pairs) {
    AppendList(
        absl::StrFormat("Relations of %s and of %s (generation %d, training %d)",
                        Printable(pair.source_graph), Printable(pair.target_graph), pair.generation,
                        pair.training),
        pair.relations,
        [](const RelationCorrespondence& relation) {
          return absl::StrFormat(
              "%.2f  %s is %s%s, on %s", relation.strength, Printable(relation.source),
              relation.inverse ? "the inverse of " : "", Printable(relation.target),
              Count(relation.links, "link", "links"));
        },
        text);
  }
  return text;
}

}  // namespace hydrastore::cli
