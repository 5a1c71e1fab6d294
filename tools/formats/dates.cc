#include "tools/formats/dates.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <cmath>
#include <optional>
#include <string>

#include "tools/formats/message.h"
#include "tools/formats/text/ascii.h"

namespace hydrastore::formats {
namespace {

using Kind = DateReading::Kind;
using Reading = Result<DateReading>;

constexpr std::size_t kMaxDateBytes = 64;

constexpr std::array<std::string_view, 21> kUnknown = {
    "~",         "?",   "-",       "inf",     "-inf", "+inf",    "infinity",
    "-infinity", "na",  "n/a",     "nan",     "nat",  "\\n",     "null",
    "none",      "nil", "unknown", "present", "now",  "ongoing", "0000-00-00"};

constexpr std::array<std::string_view, 12> kMonths = {
    "january", "february", "march",     "april",   "may",      "june",
    "july",    "august",   "september", "october", "november", "december"};

// 9999 is a common mark for "no end".
bool IsUsualYear(std::int64_t number) { return number < 3000 || number == 9999; }

// A spreadsheet's days from 1908 to 2064.
bool MayBeSerial(std::int64_t number) { return !IsUsualYear(number) && number <= 60'000; }

Error NotADate() { return Invalid("is not a date such as 1952, 1952-03-11 or 11 March 1952"); }

std::int64_t Value(std::string_view digits) {
  std::int64_t value = TimePoint::kMaxYear + 1;  // Stays, and is refused, if there are too many.
  std::from_chars(digits.data(), digits.data() + digits.size(), value);
  return value;
}

Reading Make(std::int64_t year, std::int64_t month, std::int64_t day, Kind kind = Kind::kPlain) {
  const auto small = [](std::int64_t part) { return static_cast<int>(std::min(part, 99L)); };
  const Result<TimePoint> point = TimePoint::Of(year, small(month), small(day));
  if (!point.ok()) return Invalid("is not a date: ", point.error().message);
  return DateReading{point.value(), kind};
}

bool Drop(std::string_view& text, std::string_view suffix) {
  if (!text.ends_with(suffix)) return false;
  text = Trimmed(text.substr(0, text.size() - suffix.size()));
  return true;
}

// Takes away "t08:30:00z", " 8:30 pm", "t083000" or a zone alone. What it does not know stays.
std::string_view WithoutTime(std::string_view text) {
  const auto is_digit_at = [&](std::size_t at) { return at < text.size() && IsDigit(text[at]); };
  for (const std::string_view suffix : {"utc", "gmt", "am", "pm"}) {
    if (Contains(text, ':')) Drop(text, suffix);
  }
  if (is_digit_at(text.size() - 2)) Drop(text, "z");
  const auto is_clock_from = [&](std::size_t at) {
    return text.find_first_not_of("0123456789:.,+- ", at) == std::string_view::npos;
  };
  // After ISO's "t" the minutes and the colons may be left out.
  if (const std::size_t t = text.find('t');
      t >= 8 && is_digit_at(t - 1) && is_digit_at(t + 1) && is_digit_at(t + 2) &&
      Value(text.substr(t + 1, 2)) <= 24 && is_clock_from(t + 1)) {
    return text.substr(0, t);
  }
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos) return text;
  const std::size_t mark = text.find_last_of("t +-", colon);
  if (mark == std::string_view::npos) return text;
  const std::string_view hour = text.substr(mark + 1, colon - mark - 1);
  const bool is_time =
      IsNumber(hour) && Value(hour) <= 24 && is_digit_at(colon + 2) && is_clock_from(colon);
  return is_time ? Trimmed(text.substr(0, mark)) : text;
}

// Up to three numbers or words, and the first mark between them.
struct Parts {
  std::array<std::string_view, 3> of;
  std::size_t count = 0;
  char mark = 0;
};

std::optional<Parts> Split(std::string_view text) {
  constexpr std::string_view kMarks = " -/.,";
  Parts parts;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of(kMarks), text.size());
    if (end == 0 || parts.count == parts.of.size()) return std::nullopt;
    if (parts.count == 0 && end < text.size()) parts.mark = text[end];
    parts.of[parts.count++] = text.substr(0, end);
    if (end + 1 == text.size() && (text[end] != '.' || parts.count < 3)) return std::nullopt;
    text = Trimmed(text.substr(std::min(end + 1, text.size())));
  }
  return parts;
}

int MonthNamed(std::string_view word) {
  const auto* found = std::ranges::find_if(
      kMonths, [&](std::string_view month) { return word.size() >= 3 && month.starts_with(word); });
  return found == kMonths.end() ? 0 : static_cast<int>(found - kMonths.begin()) + 1;
}

Reading FromSerial(std::int64_t days) {
  if (IsUsualYear(days)) {
    return Invalid("may be a year or a spreadsheet's day number; write a year as +", days,
                   ", and a day as 1905-05-05");
  }
  if (days > 2'958'465) return Invalid("is not a spreadsheet's day number");
  namespace chrono = std::chrono;
  const chrono::year_month_day date =
      chrono::sys_days(chrono::year(1899) / 12 / 30) + chrono::days(days);
  return Make(static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
              static_cast<unsigned>(date.day()));
}

// Reads the parts of a date, once its sign or era is known.
class PartsReader {
 public:
  // `sign` is 0 if there is none.
  PartsReader(int sign, DateFormat format) : sign_(sign), format_(format) {}

  [[nodiscard]] Reading Read(Parts parts) const {
    auto& [first, second, third] = parts.of;
    if (const int month = MonthNamed(first)) {
      return parts.count == 2 ? Named(second, month, "0") : Named(third, month, second);
    }
    if (const int month = MonthNamed(second)) {
      if (parts.count == 2) return Named(first, month, "0");
      return IsNumber(first) && first.size() > 2 ? Named(first, month, third)
                                                 : Named(third, month, first);
    }
    if (parts.count == 0 || !std::all_of(&first, &first + parts.count, IsNumber)) return NotADate();
    if (parts.count == 1) return Bare(first);
    if (parts.mark == ',' || (parts.mark == ' ' && parts.count == 2)) return NotADate();
    if (parts.count == 2) return Two(first, parts.mark, second);
    if (first.size() > 2 || (sign_ != 0 && third.size() <= 2)) {
      return YearFirst(Year(first), Value(second), Value(third));
    }
    if (third.size() <= 2) return ShortYear();
    return YearLast(Value(first), Value(second), Year(third));
  }

  [[nodiscard]] Reading Bare(std::string_view digits) const {
    const std::int64_t number = Value(digits);
    if (sign_ != 0 || format_ == DateFormat::kYears) return Make(Year(digits), 0, 0);
    if (digits.size() == 8) return Make(number / 10'000, number / 100 % 100, number % 100);
    if (format_ == DateFormat::kSerial) return FromSerial(number);
    if (digits.size() > 5) {
      return Invalid("is ambiguous; write a day as 1952-03-11, and a far year as +1000000");
    }
    return Make(number, 0, 0, MayBeSerial(number) ? Kind::kYearOrSerial : Kind::kPlain);
  }

 private:
  static Error ShortYear() { return Invalid("is ambiguous; write the year with four digits"); }

  [[nodiscard]] std::int64_t Year(std::string_view digits) const {
    return sign_ < 0 ? -Value(digits) : Value(digits);
  }

  [[nodiscard]] Reading Named(std::string_view year, int month, std::string_view day) const {
    for (const std::string_view ordinal : {"st", "nd", "rd", "th"}) Drop(day, ordinal);
    if (!IsNumber(year) || !IsNumber(day)) return NotADate();
    if (year.size() <= 2 && sign_ == 0) return ShortYear();
    return Make(Year(year), month, Value(day));
  }

  [[nodiscard]] Reading Two(std::string_view first, char mark, std::string_view second) const {
    if (mark == '.' && (format_ == DateFormat::kSerial || second == "0" || second == "00")) {
      return Bare(first);
    }
    if (mark == '.' && first.size() > 2) {  // 1971.0311
      if (second.size() != 4) return NotADate();
      return Make(Year(first), Value(second) / 100, Value(second) % 100);
    }
    if (first.size() <= 2 && second.size() == 4 && (mark != '.' || first.size() == 2)) {
      return Value(first) == 0 ? NotADate() : Make(Year(second), Value(first), 0);
    }
    if (mark == '.' || second.size() > 2 || (first.size() <= 2 && sign_ == 0)) return NotADate();
    if (mark == '/' && (Value(first) + 1) % 100 == Value(second)) {
      return Invalid("is ambiguous; it may be a month or a season");
    }
    return Make(Year(first), Value(second), 0);
  }

  static Reading YearFirst(std::int64_t year, std::int64_t month, std::int64_t day) {
    if (Reading whole = Make(year, month, day); whole.ok()) return whole;
    if (month > 12 && month <= 31 && day >= 1 && day <= 12) {
      return Invalid("seems to have the day before the month; write it as year-month-day");
    }
    return Make(year, 0, 0, Kind::kYearAlone);
  }

  [[nodiscard]] Reading YearLast(std::int64_t first, std::int64_t second, std::int64_t year) const {
    if (format_ == DateFormat::kDayFirst) return Make(year, second, first);
    if (format_ == DateFormat::kMonthFirst) return Make(year, first, second);
    if (first == second) return Make(year, second, first);
    if (first > 12 || first == 0) return Make(year, second, first, Kind::kDayFirst);
    if (second > 12 || second == 0) return Make(year, first, second, Kind::kMonthFirst);
    return Make(year, second, first, Kind::kEitherOrder);
  }

  int sign_;
  DateFormat format_;
};

// "1.952e+03", as a program prints a column of numbers.
std::optional<std::int64_t> WholeNumberWithExponent(std::string_view text) {
  double number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  const bool is_whole = error == std::errc() && end == text.end() && number == std::floor(number);
  if (!is_whole || !Contains(text, 'e') || number < 0 || number > 99'999) return std::nullopt;
  return static_cast<std::int64_t>(number);
}

Reading ReadSpelling(std::string text, DateFormat format) {
  for (std::size_t at = 0; (at = text.find(kNoBreakSpace)) != std::string::npos;) {
    text.erase(at, 1)[at] = ' ';
  }
  text = std::string(Trimmed(text));
  if (text.empty() || std::ranges::count(kUnknown, text) > 0) return DateReading{};
  if (Contains(text, '#') && text.find_first_not_of("0123456789#-") == std::string::npos) {
    const std::size_t cut = text.find_last_of('-', text.find('#'));
    if (cut == std::string::npos || cut == 0) return DateReading{};  // Even the year is not known.
    text.resize(cut);
  }
  std::string_view rest = WithoutTime(text);
  int sign = 0;
  if (rest.starts_with('-') || rest.starts_with('+')) {
    sign = rest[0] == '-' ? -1 : 1;
    rest.remove_prefix(1);
  } else if (Drop(rest, "bc") || Drop(rest, "bce")) {
    sign = -1;
  } else if (Drop(rest, "ad") || Drop(rest, "ce")) {
    sign = 1;
  }
  const PartsReader reader(sign, format);
  if (const auto number = WholeNumberWithExponent(rest)) return reader.Bare(Cat(*number));
  const std::optional<Parts> parts = Split(rest);
  return parts ? reader.Read(*parts) : NotADate();
}

}  // namespace

Result<DateReading> ReadDate(std::string_view text, DateFormat format) {
  text = Trimmed(text);
  if (text.empty()) return DateReading{};
  // Most dates are ISO, and take the short way.
  if (text.size() > 4 && text[4] == '-' && text[0] != '0') {
    if (const auto point = TimePoint::Parse(text); point.ok()) return DateReading{point.value()};
  }
  Reading reading = text.size() > kMaxDateBytes ? NotADate()
                    : IsNumber(text)            ? PartsReader(0, format).Bare(text)
                                                : ReadSpelling(Lower(text), format);
  return reading.ok() ? reading : Invalid(Quoted(text), ' ', reading.error().message);
}

Result<TimePoint> ReadLoneDate(std::string_view text) {
  const Reading reading = ReadDate(text);
  if (!reading.ok()) return reading.error();
  const auto [point, kind] = reading.value();
  if (kind == Kind::kEitherOrder) return Invalid(Quoted(text), " is ambiguous; write 1952-03-11");
  if (kind == Kind::kYearAlone) return Invalid(Quoted(text), " has no such month or day");
  return point;
}

Result<Interval> ReadPeriod(std::string_view text) {
  std::string_view from = text;
  std::string_view to = text;
  const std::string_view mark = Contains(text, "..") ? ".." : "/";
  if (mark == ".." || (std::ranges::count(text, '/') == 1 && !ReadDate(text).ok())) {
    from = text.substr(0, text.find(mark));
    to = text.substr(from.size() + mark.size());
  }
  const Result<TimePoint> start = ReadLoneDate(from);
  const Result<TimePoint> end = ReadLoneDate(to);
  if (!start.ok() || !end.ok()) return start.ok() ? end.error() : start.error();
  if (!start.value().known() && !end.value().known()) return Invalid(Quoted(text), " has no date");
  return Interval{start.value(), end.value()};
}

std::string SpellDate(const TimePoint& point) {
  const std::string iso = point.Iso();
  return IsNumber(iso) && MayBeSerial(point.year()) ? Cat('+', iso) : iso;
}

}  // namespace hydrastore::formats
