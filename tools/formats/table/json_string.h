#pragma once

#include <string>
#include <string_view>

namespace hydrastore::formats {

// The text as JSON spells it, in quotes.
std::string JsonString(std::string_view text);

}  // namespace hydrastore::formats
