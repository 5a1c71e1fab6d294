#include "align/api/query/fact_merger.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "align/api/query/runs.h"
#include "store/period.h"

namespace hydrastore::api {
namespace {

using store::Date;
using store::GraphId;
using store::Period;
using Dates = std::pair<Date, Date>;

// Bounds the search among the many facts of one pair of hubs.
constexpr int kMaxLooks = 256;

GraphId GraphOf(const Saying& saying) { return saying.owner.graph; }

// The finer of two dates, if one lies within the other.
std::optional<Date> Finer(Date a, Date b) {
  if (!a.known() || !b.known()) return a.known() ? a : b;
  const auto lies_in = [](Date inner, Date outer) {
    return outer.bits() <= inner.bits() && store::LastBits(inner) <= store::LastBits(outer);
  };
  if (lies_in(a, b)) return a;
  if (lies_in(b, a)) return b;
  if (lies_in(a, b.Unpadded())) return a;
  return lies_in(b, a.Unpadded()) ? std::optional(b) : std::nullopt;
}

std::optional<Dates> Finer(const Merged& fact, const store::Edge& edge) {
  const auto start = Finer(fact.start, edge.start);
  const auto end = Finer(fact.end, edge.end);
  if (!start || !end) return std::nullopt;
  const bool reverses = store::Reversed(*start, *end) && !store::Reversed(fact.start, fact.end) &&
                        !store::Reversed(edge.start, edge.end);
  return reverses ? std::nullopt : std::optional(Dates{*start, *end});
}

bool IsDated(Date start, Date end) { return start.known() || end.known(); }

// The facts that no saying of the current graph has joined yet, by their dates as compared.
using Open = std::multimap<Dates, std::size_t>;

// Those that the saying may be, the closest in their start first.
std::vector<std::size_t> Candidates(const Open& open, std::span<const Merged> facts,
                                    const store::Edge& edge) {
  std::vector<std::size_t> found;
  int looks = 0;
  const auto look = [&](Date from, std::int64_t last_bits) {
    for (auto at = open.lower_bound({from, Date()});
         at != open.end() && at->first.first.bits() <= last_bits && looks++ < kMaxLooks; ++at) {
      if (Finer(facts[at->second], edge)) found.push_back(at->second);
    }
  };
  const Date start = edge.start.Unpadded();
  look(start, start.known() ? store::LastBits(start) : INT64_MAX);
  if (start.day() != 0) look(start.Month(), start.Month().bits());
  if (start.month() != 0) look(start.Year(), start.Year().bits());
  if (start.known()) look(Date(), Date().bits());
  return found;
}

// Joins sayings to the open facts whose dates they fit, and returns the rest. One that may be
// either of two, whichever graph it is from, joins only where it adds nothing to the other's dates.
std::vector<Saying> JoinFitting(std::span<const Saying> sayings, bool dated_only, Open& open,
                                std::span<Merged> facts) {
  std::vector<std::vector<std::size_t>> candidates(sayings.size());
  std::vector<int> suitors(facts.size());
  for (std::size_t at = 0; at < sayings.size(); ++at) {
    const store::Edge& edge = sayings[at].edge;
    if (dated_only && !IsDated(edge.start, edge.end)) continue;
    for (const std::size_t index : Candidates(open, facts, edge)) {
      if (dated_only && !IsDated(facts[index].start, facts[index].end)) continue;
      candidates[at].push_back(index);
      ++suitors[index];
    }
  }
  std::vector<Saying> rest;
  std::vector<bool> taken(facts.size());
  for (std::size_t at = 0; at < sayings.size(); ++at) {
    const store::Edge& edge = sayings[at].edge;
    const auto joined = std::ranges::find_if(candidates[at], [&](std::size_t index) {
      const Merged& fact = facts[index];
      return !taken[index] &&
             (candidates[at].size() == 1 || Finer(fact, edge) == Dates{fact.start, fact.end}) &&
             (suitors[index] == 1 || Finer(fact, edge) == Dates{edge.start, edge.end});
    });
    if (joined == candidates[at].end()) {
      rest.push_back(sayings[at]);
      continue;
    }
    Merged& fact = facts[*joined];
    std::tie(fact.start, fact.end) = *Finer(fact, edge);
    fact.sayings.push_back(sayings[at]);
    taken[*joined] = true;
  }
  std::erase_if(open, [&](const auto& entry) -> bool { return taken[entry.second]; });
  return rest;
}

// Two facts of one graph are two events, so each joins another of the earlier graphs' facts.
void Absorb(std::span<const Saying> sayings, std::vector<Merged>& facts) {
  Open open;
  for (std::size_t at = 0; at < facts.size(); ++at) {
    open.emplace(Dates{facts[at].start.Unpadded(), facts[at].end.Unpadded()}, at);
  }
  std::vector<Saying> rest;
  for (const Saying& saying : sayings) {
    const auto same = open.find({saying.edge.start.Unpadded(), saying.edge.end.Unpadded()});
    if (same == open.end()) {
      rest.push_back(saying);
      continue;
    }
    facts[same->second].sayings.push_back(saying);
    open.erase(same);
  }
  // The undated go last, since they fit anything.
  for (const bool dated_only : {true, false}) rest = JoinFitting(rest, dated_only, open, facts);
  for (const Saying& saying : rest) facts.push_back({{saying}, saying.edge.start, saying.edge.end});
}

bool ShareAGraph(const Merged& a, const Merged& b) {
  return std::ranges::find_first_of(a.sayings, b.sayings, {}, GraphOf, GraphOf) != a.sayings.end();
}

// A term may start on the day that another ends.
bool Coincide(const Merged& a, const Merged& b) {
  const auto follows = [](const Merged& later, const Merged& earlier) {
    return later.start.known() && earlier.end.known() && earlier.start != earlier.end &&
           Finer(later.start, earlier.end);
  };
  return Period(a.start, a.end).Overlaps({b.start, b.end}) && !follows(a, b) && !follows(b, a);
}

// Of the facts with one tail, those of different graphs that coincide, or are all that each has.
void MarkDates(std::span<Merged> facts, bool one_from_each) {
  std::ranges::stable_sort(facts, {}, &Merged::start);
  for (std::size_t at = 0; at < facts.size(); ++at) {
    for (Merged& other :
         facts.subspan(at + 1, std::min<std::size_t>(facts.size() - at - 1, kMaxLooks))) {
      const bool clash = one_from_each || (Coincide(facts[at], other) &&
                                           !Finer(facts[at], {0, 0, other.start, other.end}));
      if (clash && !ShareAGraph(facts[at], other))
        facts[at].conflict = other.conflict = Conflict::kDates;
    }
  }
}

void MarkTails(std::span<Merged> facts) {
  for (Merged& fact : facts) {
    const auto differs = [&](const Merged& other) {
      return other.sayings[0].tail != fact.sayings[0].tail && Coincide(fact, other);
    };
    if (std::ranges::any_of(facts, differs)) fact.conflict = Conflict::kTail;
  }
}

}  // namespace

std::optional<bool> AreOneEvent(const store::Edge& a, const store::Edge& b) {
  if (!IsDated(a.start, a.end) || !IsDated(b.start, b.end)) return std::nullopt;
  // An open end would overlap all that comes later.
  const auto closed = [](const store::Edge& edge) {
    return Period(edge.start.known() ? edge.start : edge.end,
                  edge.end.known() ? edge.end : edge.start);
  };
  return Finer(Merged{{}, a.start, a.end}, b) || closed(a).Overlaps(closed(b));
}

bool HasOneFromEachGraph(std::span<const Saying> sayings) {
  std::set<GraphId> graphs;
  return std::ranges::all_of(sayings,
                             [&](auto& one) { return graphs.insert(GraphOf(one)).second; });
}

std::vector<Merged> Merge(std::span<const Saying> sayings, bool comparable) {
  std::vector<Merged> all;
  ForEachRun(sayings, &Saying::tail, [&](std::span<const Saying> of_tail) {
    std::vector<Merged> facts;
    // Two entities of one graph that are judged to be one may each have the fact.
    ForEachRun(of_tail, &Saying::owner, [&](std::span<const Saying> run) { Absorb(run, facts); });
    if (GraphOf(of_tail.front()) != GraphOf(of_tail.back()))
      MarkDates(facts, HasOneFromEachGraph(of_tail));
    std::ranges::move(facts, std::back_inserter(all));
  });
  if (comparable && HasOneFromEachGraph(sayings)) MarkTails(all);
  return all;
}

}  // namespace hydrastore::api
