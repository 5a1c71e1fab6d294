#include "hydrastore/interval.h"

#include <absl/strings/str_format.h>

#include <optional>
#include <string>

namespace hydrastore {
namespace {

// Reads a date from the left. Each step takes its text only if it fits.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_(text) {}

  [[nodiscard]] bool done() const { return rest_.empty(); }

  bool Take(char expected) {
    if (!rest_.starts_with(expected)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  // A whole run of digits, if it is of a length within the bounds.
  std::optional<std::int64_t> Number(std::size_t least, std::size_t most) {
    std::size_t length = 0;
    std::int64_t value = 0;
    for (; length < rest_.size() && rest_[length] >= '0' && rest_[length] <= '9'; ++length) {
      if (length == most) return std::nullopt;
      value = value * 10 + (rest_[length] - '0');
    }
    if (length < least) return std::nullopt;
    rest_.remove_prefix(length);
    return value;
  }

  bool TwoDigitsUpTo(int most) { return Number(2, 2).value_or(most + 1) <= most; }

  bool TimeOfDay() {
    if (!TwoDigitsUpTo(24) || !Take(':') || !TwoDigitsUpTo(59)) return false;
    if (Take(':') && (!TwoDigitsUpTo(60) || (Take('.') && !Number(1, 18)))) return false;
    if (!Take('+') && !Take('-')) return done() || Take('Z');
    return Number(4, 4) || (TwoDigitsUpTo(23) && (!Take(':') || TwoDigitsUpTo(59)));
  }

 private:
  std::string_view rest_;
};

Error Refusal(std::string_view text, const std::string& cause) {
  constexpr std::size_t kShown = 40;
  return {ErrorCode::kInvalidArgument, '"' + std::string(text.substr(0, kShown)) + "\" " + cause};
}

}  // namespace

Result<TimePoint> TimePoint::Of(std::int64_t year, int month, int day) {
  const auto refuse = [](const char* cause) { return Error{ErrorCode::kInvalidArgument, cause}; };
  if (year < -kMaxYear || year > kMaxYear) return refuse("the year has over 14 digits");
  if (month < 0 || month > 12) return refuse("there is no such month");
  if (day < 0 || day > 31 || (day > 0 && month == 0)) return refuse("there is no such day");
  TimePoint point;
  point.year_ = year;
  point.month_ = static_cast<std::uint8_t>(month);
  point.day_ = static_cast<std::uint8_t>(day);
  point.known_ = true;
  return point;
}

Result<TimePoint> TimePoint::Parse(std::string_view iso) {
  if (iso.empty()) return TimePoint();
  Scanner scanner(iso);
  const bool negative = scanner.Take('-');
  const bool has_sign = negative || scanner.Take('+');
  const auto year = scanner.Number(1, 14);
  const bool has_month = year && scanner.Take('-');
  const auto month = has_month ? scanner.Number(2, 2) : 0;
  const bool has_day = has_month && month && scanner.Take('-');
  const auto day = has_day ? scanner.Number(2, 2) : 0;
  const bool has_time = has_day && (scanner.Take('T') || scanner.Take(' '));
  if (!year || !month || !day || (has_time && !scanner.TimeOfDay()) || !scanner.done()) {
    return Refusal(iso, "is not an ISO date such as 1952, 1952-03 or 1952-03-11");
  }
  // "19520311" must not pass for a year, nor "11-03-12" for a day of the year 11.
  if (!has_sign && *year > 99'999 && !has_month) {
    return Refusal(iso, "is ambiguous; write a day as 1952-03-11, and a far year as +1000000");
  }
  if (!has_sign && has_month && iso.find('-') < 3) {
    return Refusal(iso, "is ambiguous; write the year first and with four digits, as 0052-03-11");
  }
  auto point = Of(negative ? -*year : *year, static_cast<int>(*month), static_cast<int>(*day));
  return point.ok() ? point : Refusal(iso, "is not a date: " + point.error().message);
}

std::string TimePoint::Iso() const {
  if (!known_) return "";
  const char* sign = year_ > 9999 ? "+" : "";
  std::string iso = absl::StrFormat("%s%04d", year_ < 0 ? "-" : sign, std::abs(year_));
  for (const int part : {month_, day_}) {
    if (part != 0) absl::StrAppendFormat(&iso, "-%02d", part);
  }
  return iso;
}

}  // namespace hydrastore
