#include "align/api/text.h"

#include <unicode/utf8.h>

#include <algorithm>
#include <cstdint>
#include <string>

#include "hydrastore/write.h"
#include "store/failure.h"

namespace hydrastore::api {
namespace {

[[noreturn]] void Refuse(std::string_view what, const std::string& cause) {
  throw store::Failure(ErrorCode::kInvalidArgument, std::string(what) + ' ' + cause);
}

bool IsUtf8(std::string_view text) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  const auto size = static_cast<std::int32_t>(text.size());
  for (std::int32_t at = 0; at < size;) {
    UChar32 code = 0;
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
    U8_NEXT(bytes, at, size, code);  // NOLINT: ICU's macro.
#pragma GCC diagnostic pop
    if (code < 0) return false;
  }
  return true;
}

}  // namespace

void RequireText(std::string_view text, std::string_view what) {
  if (text.empty()) Refuse(what, "is empty");
  if (text.size() > kMaxTextBytes) {
    Refuse(what, "is longer than " + std::to_string(kMaxTextBytes) + " bytes");
  }
  if (!IsUtf8(text)) Refuse(what, "is not valid UTF-8; convert the text to UTF-8");
}

void RequireId(std::string_view id, std::string_view what) {
  RequireText(id, what);
  const auto breaks_a_row = [](char c) { return c == '\t' || c == '\n' || c == '\r' || c == '\0'; };
  if (std::ranges::any_of(id, breaks_a_row)) Refuse(what, "holds a tab, a line break or a NUL");
}

}  // namespace hydrastore::api
