#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace hydrastore::formats {

inline constexpr std::string_view kNoBreakSpace = "\u00A0";

constexpr bool IsDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool IsLetter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

constexpr bool IsNumber(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, IsDigit);
}

constexpr bool Contains(std::string_view text, auto part) {
  return text.find(part) != std::string_view::npos;
}

inline std::string Lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = IsLetter(c) ? static_cast<char>(c | ' ') : c;
  return lower;
}

// Without the spaces and tabs around it.
constexpr std::string_view Trimmed(std::string_view text) {
  while (text.starts_with(' ') || text.starts_with('\t')) text.remove_prefix(1);
  while (text.ends_with(' ') || text.ends_with('\t')) text.remove_suffix(1);
  return text;
}

}  // namespace hydrastore::formats
