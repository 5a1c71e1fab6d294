#pragma once

#include <string_view>

// In CSV, an apostrophe goes before text that a spreadsheet would run as a formula. Text that looks
// guarded already gets one more, so that reading can always take one away.
namespace hydrastore::formats {

inline constexpr char kFormulaGuard = '\'';

constexpr bool NeedsFormulaGuard(std::string_view text) {
  const std::size_t first = text.find_first_not_of("' ");
  return first != std::string_view::npos &&
         std::string_view("=+-@\t\r\n").find(text[first]) != std::string_view::npos;
}

constexpr std::string_view WithoutFormulaGuard(std::string_view text) {
  return text.starts_with(kFormulaGuard) && NeedsFormulaGuard(text) ? text.substr(1) : text;
}

}  // namespace hydrastore::formats
