#include "tools/cli/terminal.h"

#include <absl/strings/str_format.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <mutex>

namespace hydrastore::cli {
namespace {

std::mutex screen_mutex;
std::string shown_activity;

bool ShowsProgress() {
  static const bool shows = [] {
    const char* term = std::getenv("TERM");
    return isatty(STDERR_FILENO) == 1 && (term == nullptr || std::string_view(term) != "dumb");
  }();
  return shows;
}

void Draw(std::string_view activity) {
  if (!ShowsProgress() || activity == shown_activity) return;
  shown_activity = activity;
  // Erases the line, and writes with wrapping off: a wrapped line could not be erased in turn.
  absl::FPrintF(stderr, "\r\x1b[K\x1b[?7l%s\x1b[?7h", Printable(activity));
}

}  // namespace

std::string Printable(std::string_view text) {
  const auto* units = reinterpret_cast<const std::uint8_t*>(text.data());
  std::string printable;
  for (std::size_t next = 0; next < text.size();) {
    const std::size_t start = next;
    UChar32 character = 0;
    U8_NEXT(units, next, text.size(), character);  // NOLINT(bugprone-inc-dec-in-conditions)
    const std::string_view bytes = text.substr(start, next - start);
    if (character >= 0 && u_charType(character) != U_CONTROL_CHAR) {
      printable += bytes;
    } else {
      for (const unsigned char byte : bytes) absl::StrAppendFormat(&printable, "\\x%02x", byte);
    }
  }
  return printable;
}

void Say(std::string_view message) {
  const std::lock_guard lock(screen_mutex);
  Draw("");
  absl::FPrintF(stderr, "hydrastore: %s\n", Printable(message));
}

void ShowActivity(std::string_view activity) {
  const std::lock_guard lock(screen_mutex);
  Draw(activity);
}

void ShowProgress(const Progress& progress) {
  if (progress.total == 0) {
    return ShowActivity("Aligning " + progress.graph + ", " + std::string(progress.activity));
  }
  constexpr std::uint64_t kBarWidth = 20;
  const std::uint64_t total = progress.total;
  std::string bar(kBarWidth * progress.done / total, '#');
  bar.resize(kBarWidth, '.');
  ShowActivity(absl::StrFormat("Aligning %s, round %2d [%s] %3d%% of %d", progress.graph,
                               progress.round, bar, 100 * progress.done / total, progress.total));
}

void ClearProgress() { ShowActivity(""); }

}  // namespace hydrastore::cli
