#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <type_traits>

#include "hydrastore/result.h"

// Pieces of the messages about a file.
namespace hydrastore::formats {

// Joins texts and counts.
template <typename... Parts>
std::string Cat(const Parts&... parts) {
  std::string text;
  const auto append = [&]<typename Part>(const Part& part) {
    if constexpr (std::is_integral_v<Part> && !std::is_same_v<Part, char>) {
      text += std::to_string(part);
    } else {
      text += part;
    }
  };
  (append(parts), ...);
  return text;
}

Error Invalid(const auto&... parts) { return {ErrorCode::kInvalidArgument, Cat(parts...)}; }

// A cell in quotes, cut short if it is long.
inline std::string Quoted(std::string_view cell) {
  constexpr std::size_t kMaxShownBytes = 60;
  std::string shown(cell.substr(0, kMaxShownBytes));
  std::ranges::replace(shown, '\0', '?');  // An exception's message would end there.
  return Cat('"', shown, cell.size() > kMaxShownBytes ? "...\"" : "\"");
}

inline void AppendToList(std::string& list, std::string_view item) {
  constexpr std::size_t kMaxListBytes = 600;
  if (list.size() < kMaxListBytes) {
    list.append(list.empty() ? "" : ", ").append(item);
  } else if (!list.ends_with("...")) {
    list.append(", ...");
  }
}

}  // namespace hydrastore::formats
