#include "tools/formats/rdf/annotations.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "tools/formats/text/ascii.h"

namespace hydrastore::formats {
namespace {

std::uint64_t Hash(const Triple& triple) {
  std::uint64_t hash = triple.is_literal ? 1 : 0;
  for (const std::string* term : {&triple.subject, &triple.predicate, &triple.object}) {
    hash = XXH3_64bits_withSeed(term->data(), term->size(), hash);
  }
  return hash;
}

auto Order(const TimePoint& point) { return std::tuple(point.year(), point.month(), point.day()); }

// Whether `a` is before `b` at the coarser of their precisions.
bool IsBefore(const TimePoint& a, const TimePoint& b) {
  if (a.year() != b.year() || a.month() == 0 || b.month() == 0) return a.year() < b.year();
  return a.month() != b.month() ? a.month() < b.month() : a.day() != 0 && a.day() < b.day();
}

// Each start gets the first end that lies between it and the next start.
void Pair(const std::vector<TimePoint>& starts, const std::vector<TimePoint>& ends,
          std::vector<Interval>& intervals) {
  if (starts.size() == 1 && ends.size() == 1) return intervals.push_back({starts[0], ends[0]});
  auto end = ends.begin();
  for (auto start = starts.begin(); start != starts.end(); ++start) {
    while (end != ends.end() && IsBefore(*end, *start)) intervals.push_back({{}, *end++});
    const bool is_closed =
        end != ends.end() && (start + 1 == starts.end() || !IsBefore(start[1], *end));
    intervals.push_back({*start, is_closed ? *end++ : TimePoint()});
  }
  while (end != ends.end()) intervals.push_back({{}, *end++});
}

}  // namespace

std::optional<Annotations::Bound> Annotations::BoundOf(std::string_view predicate) {
  using Names = std::array<std::string_view, 6>;
  constexpr std::array kNames = {
      Names{"startdate", "starttime", "start", "validfrom", "since", "p580"},
      Names{"enddate", "endtime", "end", "validthrough", "until", "p582"},
      Names{"ondate", "pointintime", "date", "time", "attime", "p585"}};
  const auto local = std::find_if(predicate.rbegin(), predicate.rend(),
                                  [](char c) { return c == '/' || c == '#' || c == ':'; });
  const std::string name = Lower({local.base(), predicate.end()});
  for (std::size_t bound = 0; bound < kNames.size(); ++bound) {
    if (std::ranges::count(kNames[bound], name) > 0) return static_cast<Bound>(bound);
  }
  return std::nullopt;
}

void Annotations::Add(const Triple& triple, Bound bound, TimePoint point) {
  if (!point.known()) return;
  std::size_t& last = last_marks_.try_emplace(Hash(triple), kNone).first->second;
  marks_.push_back({point, bound, std::exchange(last, marks_.size())});
}

std::optional<std::span<const Interval>> Annotations::Take(const Triple& triple) {
  const auto found = last_marks_.empty() ? last_marks_.end() : last_marks_.find(Hash(triple));
  if (found == last_marks_.end()) return std::nullopt;
  for (auto& points : points_) points.clear();
  for (auto at = std::exchange(found->second, kNone); at != kNone; at = marks_[at].previous) {
    points_[static_cast<std::size_t>(marks_[at].bound)].push_back(marks_[at].point);
  }
  for (auto& points : points_) {
    std::ranges::sort(points, {}, Order);
    points.erase(std::unique(points.begin(), points.end()), points.end());
  }
  const auto& [starts, ends, events] = points_;
  intervals_.clear();
  Pair(starts, ends, intervals_);
  for (const TimePoint& point : events) intervals_.push_back({point, point});
  return intervals_;
}

}  // namespace hydrastore::formats
