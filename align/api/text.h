#pragma once

#include <string_view>

namespace hydrastore::api {

// Each throws a Failure that says what is wrong with `what`, such as "the relation".
void RequireText(std::string_view text, std::string_view what);
void RequireId(std::string_view id, std::string_view what);

}  // namespace hydrastore::api
