#include "tools/formats/dialect.h"

#include <algorithm>

#include "tools/formats/message.h"
#include "tools/formats/text/ascii.h"

namespace hydrastore::formats {

Result<Mapping> ParseMapping(std::string_view text) {
  Mapping mapping;
  do {
    const std::size_t equals = text.find_first_of("=,");
    if (equals == std::string_view::npos || text[equals] == ',') {
      return Invalid(Quoted(text.substr(0, equals)), " is not of the form head=person");
    }
    Assignment next{Lower(Trimmed(text.substr(0, equals))), ""};
    text = Trimmed(text.substr(equals + 1));
    next.is_constant = text.starts_with('"') || text.starts_with('\'');
    const std::size_t close = next.is_constant ? text.find(text[0], 1) : 0;
    const std::size_t end = std::min(text.find(',', close), text.size());
    next.source = Trimmed(text.substr(0, end));
    if (next.is_constant ? next.source.size() != close + 1 || close > end : next.source.empty()) {
      return Invalid(next.column, " needs a column's name, its number, or a constant in quotes");
    }
    if (next.is_constant) next.source = text.substr(1, close - 1);
    if (std::ranges::count(mapping, next.column, &Assignment::column) > 0) {
      return Invalid(next.column, " is given twice; repeat the option for a second fact");
    }
    mapping.push_back(std::move(next));
    text.remove_prefix(std::min(end + 1, text.size()));
  } while (!text.empty());
  return mapping;
}

Result<DateFormat> ParseDateFormat(std::string_view text) {
  std::string letters = Lower(text);
  std::erase_if(letters, [](char c) { return !IsLetter(c); });
  if (letters == "serial") return DateFormat::kSerial;
  if (letters == "years") return DateFormat::kYears;
  letters.erase(std::unique(letters.begin(), letters.end()), letters.end());
  if (letters.starts_with("dmy")) return DateFormat::kDayFirst;
  if (letters.starts_with("mdy")) return DateFormat::kMonthFirst;
  if (letters.starts_with("ymd")) return DateFormat::kAny;
  return Invalid(Quoted(text), " is not one of dmy, mdy, serial, years");
}

}  // namespace hydrastore::formats
