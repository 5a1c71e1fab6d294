#include "tools/formats/links.h"

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <map>
#include <optional>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "hydrastore/write.h"
#include "tools/formats/table/table_reader.h"
#include "tools/formats/text/ascii.h"

namespace hydrastore::formats {
namespace {

constexpr Presence kOptional = Presence::kOptional;

enum LinkColumn : std::size_t {
  kSource,
  kTarget,
  kVerdict,
  kReason,
  kAuthor,
  kAccepted,
  kSourceName,
  kTargetName,
  kTime
};
const std::vector<Column> kLinkColumns = {
    {.name = "source", .last_resorts = {"sourceid"}},
    {.name = "target", .last_resorts = {"targetid"}},
    {"verdict", kOptional},
    {"reason", kOptional},
    {"author", kOptional},
    {"accepted", kOptional},
    {"source_name", kOptional},
    {"target_name", kOptional},
    {"time", kOptional},
    // Our own exports have these for the reader, so they earn no warning.
    {"rank", kOptional},
    {"confidence", kOptional},
    {"evidence_for", kOptional},
    {"evidence_against", kOptional},
    {"shared_neighbours", kOptional},
};

const std::vector<Column> kLonerColumns = {
    {.name = "source", .synonyms = {"id", "entity"}, .last_resorts = {"sourceid"}},
};

bool IsAnyOf(std::string_view cell, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, Lower(cell)) > 0;
}

bool IsYes(std::string_view cell) { return IsAnyOf(cell, {"y", "yes", "same", "true", "1"}); }
bool IsNo(std::string_view cell) { return IsAnyOf(cell, {"n", "no", "different", "false", "0"}); }

std::string ReadId(const TableReader& row, LinkColumn column) {
  const std::string_view id = row.FilledCell(column);
  CheckRow(CheckId(id));
  return std::string(id);
}

// Nothing for a row that gives none.
std::optional<Verdict> ReadVerdict(const TableReader& row, Verdict usual) {
  if (!row.Has(kVerdict)) {  // A mere candidate of `export --top` is no link.
    return IsNo(row.Cell(kAccepted)) ? std::nullopt : std::optional(usual);
  }
  const std::string_view cell = row.Cell(kVerdict);
  if (IsAnyOf(cell, {"", "s", "skip", "?"})) return std::nullopt;
  if (IsYes(cell)) return Verdict::kSame;
  if (IsNo(cell)) return Verdict::kDifferent;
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
  // An export of judgements has reasons too, but gives their time, and may outlive its entities.
  if (ReadBasis(row) != Basis::kGiven && !row.Has(kTime)) {
    link.shown = {std::string(row.Cell(kSourceName)), std::string(row.Cell(kTargetName))};
  }
  const bool may_be_of_one = *verdict == Verdict::kNoCounterpart || *verdict == Verdict::kForget;
  if (!may_be_of_one || !row.Cell(kTarget).empty()) link.target = ReadId(row, kTarget);
  if (!may_be_of_one || !row.Cell(kSource).empty() || link.target.empty())
    link.source = ReadId(row, kSource);
  if (*verdict == Verdict::kNoCounterpart) {
    // Said of a pair, it is said of the source, and settles the pair too.
    if (!link.source.empty() && !link.target.empty()) {
      links.push_back({link.source, std::exchange(link.target, ""), Verdict::kDifferent, link.basis,
                       link.author, link.shown});
    }
    link.basis = Basis::kGiven;
  }
  links.push_back(std::move(link));
}

// Without a verdict column every row is a link, so that column must not be lost by a slip.
class LostVerdicts {
 public:
  void Look(const TableReader& row) {
    if (row.Has(kVerdict)) return;
    ++rows_;
    has_reasons_ |= row.Has(kReason);
    row.ForEachUnread([&](const std::string& name, std::string_view cell) {
      Counts& cells = unread_[name];
      if (!cell.empty()) ++(IsYes(cell) ? cells.yes : IsNo(cell) ? cells.no : cells.other);
    });
  }

  void Check(const std::string& file) const {
    const auto refuse = [&](const std::string& cause) {
      throw std::runtime_error(
          Cat(file, ": no column is named \"verdict\", but ", cause,
              "; give the verdicts that header or, if all rows are links, a column of y under it"));
    };
    for (const auto& [name, cells] : unread_) {
      const auto [yes, no, other] = cells;
      // Where every row says yes or has a score, it changes nothing.
      const bool decides = yes + no > other && yes + other < rows_;
      if (decides || Contains(Lower(name), "verdict")) refuse(Quoted(name) + " seems to hold them");
    }
    if (has_reasons_) refuse("the column \"reason\" marks this as a review");
  }

 private:
  struct Counts {
    std::size_t yes = 0;
    std::size_t no = 0;
    std::size_t other = 0;
  };

  std::size_t rows_ = 0;
  bool has_reasons_ = false;
  std::map<std::string, Counts> unread_;
};

std::vector<Link> ReadTable(const Document& table, const Dialect& dialect, const Observer& observer,
                            Verdict usual, bool needs_each) {
  TableReader row(table, kLinkColumns, dialect, observer);
  std::vector<Link> links;
  LostVerdicts lost;
  row.ForEach([&] {
    lost.Look(row);
    if (needs_each && !ReadVerdict(row, usual))
      throw RowError("the row has no verdict; give each one");
    ReadRow(row, usual, links);
  });
  lost.Check(table.input.name());
  return links;
}

}  // namespace

Columns LinkColumns() { return kLinkColumns; }

std::vector<Link> ReadLinks(const std::string& path, const Dialect& dialect,
                            const Observer& observer, Verdict usual) {
  return ReadTable(Document(path, dialect), dialect, observer, usual, /*needs_each=*/false);
}

std::vector<Link> ReadEveryLink(const Document& table, const Observer& observer) {
  return ReadTable(table, {}, observer, Verdict::kSame, /*needs_each=*/true);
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
