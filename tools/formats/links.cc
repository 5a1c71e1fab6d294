#include "tools/formats/links.h"

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <utility>

#include "hydrastore/write.h"
#include "tools/formats/table/table_reader.h"
#include "tools/formats/text/ascii.h"

namespace hydrastore::formats {
namespace {

constexpr Presence kOptional = Presence::kOptional;

enum LinkColumn : std::size_t { kSource, kTarget, kVerdict, kReason, kAuthor, kAccepted };
const std::vector<Column> kLinkColumns = {
    {.name = "source", .last_resorts = {"sourceid"}},
    {.name = "target", .last_resorts = {"targetid"}},
    {"verdict", kOptional},
    {"reason", kOptional},
    {"author", kOptional},
    {"accepted", kOptional},
    // Our own exports have these for the reader, so they earn no warning.
    {"rank", kOptional},
    {"confidence", kOptional},
    {"source_name", kOptional},
    {"target_name", kOptional},
    {"evidence_for", kOptional},
    {"evidence_against", kOptional},
    {"shared_neighbours", kOptional},
    {"time", kOptional},
};

const std::vector<Column> kLonerColumns = {
    {.name = "source", .synonyms = {"id", "entity"}, .last_resorts = {"sourceid"}},
};

bool IsAnyOf(std::string_view cell, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, Lower(cell)) > 0;
}

std::string ReadId(const TableReader& row, LinkColumn column) {
  const std::string_view id = row.FilledCell(column);
  CheckRow(CheckId(id));
  return std::string(id);
}

// Nothing for a row that gives none.
std::optional<Verdict> ReadVerdict(const TableReader& row, Verdict usual) {
  if (!row.Has(kVerdict)) {  // A mere candidate of `export --top` is no link.
    return IsAnyOf(row.Cell(kAccepted), {"false"}) ? std::nullopt : std::optional(usual);
  }
  const std::string_view cell = row.Cell(kVerdict);
  if (IsAnyOf(cell, {"", "s", "skip", "?"})) return std::nullopt;
  if (IsAnyOf(cell, {"y", "yes", "same", "true", "1"})) return Verdict::kSame;
  if (IsAnyOf(cell, {"n", "no", "different", "false", "0"})) return Verdict::kDifferent;
  if (IsAnyOf(cell, {"no_counterpart"})) return Verdict::kNoCounterpart;
  if (IsAnyOf(cell, {"forget"})) return Verdict::kForget;
  throw RowError("the verdict is ", Quoted(cell),
                 "; it must be y, n, no_counterpart, forget or empty");
}

Basis ReadBasis(const TableReader& row) {
  if (IsAnyOf(row.Cell(kReason), {"sample"})) return Basis::kSample;
  return IsAnyOf(row.Cell(kReason), {"doubtful", "doubtful_seed", "review"}) ? Basis::kReview
                                                                             : Basis::kGiven;
}

void ReadRow(const TableReader& row, Verdict usual, std::vector<Link>& links) {
  const std::optional<Verdict> verdict = ReadVerdict(row, usual);
  if (!verdict) return;
  Link link{{},
            {},
            *verdict,
            *verdict == Verdict::kForget ? Basis::kGiven : ReadBasis(row),
            std::string(row.Cell(kAuthor))};
  if (!link.author.empty()) CheckRow(CheckId(link.author));
  const bool may_be_of_one = *verdict == Verdict::kNoCounterpart || *verdict == Verdict::kForget;
  if (!may_be_of_one || !row.Cell(kTarget).empty()) link.target = ReadId(row, kTarget);
  if (!may_be_of_one || !row.Cell(kSource).empty() || link.target.empty())
    link.source = ReadId(row, kSource);
  if (*verdict == Verdict::kNoCounterpart) {
    // Said of a pair, it is said of the source, and settles the pair too.
    if (!link.source.empty() && !link.target.empty()) {
      links.push_back({link.source, std::exchange(link.target, ""), Verdict::kDifferent, link.basis,
                       link.author});
    }
    link.basis = Basis::kGiven;
  }
  links.push_back(std::move(link));
}

}  // namespace

Columns LinkColumns() { return kLinkColumns; }

std::vector<Link> ReadLinks(const std::string& path, const Dialect& dialect,
                            const Observer& observer, Verdict usual) {
  const Document document(path, dialect);
  TableReader row(document, kLinkColumns, dialect, observer);
  std::vector<Link> links;
  row.ForEach([&] { ReadRow(row, usual, links); });
  return links;
}

std::vector<Link> ReadEveryLink(const Document& table, const Observer& observer) {
  TableReader row(table, kLinkColumns, {}, observer);
  std::vector<Link> links;
  row.ForEach([&] {
    if (!ReadVerdict(row, Verdict::kSame)) throw RowError("the row has no verdict; give each one");
    ReadRow(row, Verdict::kSame, links);
  });
  return links;
}

std::vector<Link> ReadLoners(const std::string& path, const Dialect& dialect,
                             const Observer& observer) {
  const Document document(path, dialect);
  TableReader row(document, kLonerColumns, dialect, observer);
  std::vector<Link> links;
  row.ForEach([&] { links.push_back({ReadId(row, kSource), "", Verdict::kNoCounterpart}); });
  return links;
}

}  // namespace hydrastore::formats
