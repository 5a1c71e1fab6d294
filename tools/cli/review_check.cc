#include "tools/cli/review_check.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

#include "tools/formats/message.h"
#include "tools/formats/text/ascii.h"

namespace hydrastore::cli {
namespace {

using formats::Cat;
using formats::IsDigit;
using formats::IsLetter;
using formats::Quoted;

// What survives a spreadsheet's changes of case, spacing, quotes and charset: the ASCII letters and
// digits or, in a name without any, the other scripts.
std::string Core(std::string_view name) {
  std::string ascii;
  std::string other;
  for (const char c : formats::Lower(name)) {
    if (IsLetter(c) || IsDigit(c)) ascii += c;
    if (static_cast<unsigned char>(c) > 127) other += c;
  }
  return ascii.empty() ? other : ascii;
}

bool MayStandFor(std::string_view cell, std::string_view name) {
  const std::string core = Core(cell);
  // A spreadsheet respells what it takes for a number or a date, as in 1.00E+05 or 02-Jan.
  const bool is_respelt = std::ranges::any_of(name, IsDigit) &&
                          std::ranges::any_of(cell, IsDigit) &&
                          std::ranges::count_if(cell, IsLetter) <= 3;
  const bool is_failed_formula = cell.starts_with('#');
  return core.empty() || core == Core(name) || is_respelt || is_failed_formula;
}

Result<> CheckEnd(const Database& database, const std::string& graph, const std::string& id,
                  const std::string& shown) {
  if (id.empty()) return {};
  Result<Alignment> entity = database.Get(graph, id);
  if (!entity.ok() && entity.error().code == ErrorCode::kNoSuchEntity) {
    return Error{ErrorCode::kInvalidArgument, Cat(entity.error().message,
                                                  ", so nothing was written; the graphs may be "
                                                  "swapped since the review, or a spreadsheet "
                                                  "may have changed the IDs, as 0033 to 33")};
  }
  if (!entity.ok()) return entity.error();
  const std::string name = std::move(entity).value().name;
  if (MayStandFor(shown, name)) return {};
  return Error{ErrorCode::kInvalidArgument,
               Cat("the review has ", Quoted(shown), " for ", graph, ' ', id, ", which ",
                   name.empty() ? "has no name" : "is " + Quoted(name),
                   ", so nothing was written; the graphs may be swapped since the review; if only "
                   "the name has changed, empty that cell")};
}

}  // namespace

Result<> CheckReviewed(const Database& database, const GraphPair& graphs,
                       std::span<const formats::Link> links) {
  for (const formats::Link& link : links) {
    if (!link.shown) continue;
    Result<> checked = CheckEnd(database, graphs.source, link.source, link.shown->source);
    if (checked.ok()) checked = CheckEnd(database, graphs.target, link.target, link.shown->target);
    if (!checked.ok()) return checked;
  }
  return {};
}

}  // namespace hydrastore::cli
