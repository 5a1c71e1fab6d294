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

// The facts that no saying of the current graph has joined yet, by their dates as compared.
using Open = std::multimap<Dates, std::size_t>;

// Up to two that the saying may be, the closest in their start first.
std::vector<Open::iterator> Candidates(Open& open, std::span<const Merged> facts,
                                       const store::Edge& edge) {
  std::vector<Open::iterator> found;
  int looks = 0;
  const auto look = [&](Date from, std::int64_t last_bits) {
    for (auto at = open.lower_bound({from, Date()});
         at != open.end() && at->first.first.bits() <= last_bits && found.size() < 2 &&
         looks++ < kMaxLooks;
         ++at) {
      if (Finer(facts[at->second], edge)) found.push_back(at);
    }
  };
  const Date start = edge.start.Unpadded();
  look(start, start.known() ? store::LastBits(start) : INT64_MAX);
  if (start.day() != 0) look(start.Month(), start.Month().bits());
  if (start.month() != 0) look(start.Year(), start.Year().bits());
  if (start.known()) look(Date(), Date().bits());
  return found;
}

// Two facts of one graph are two events, so each joins another of the earlier graphs' facts.
void Absorb(std::span<const Saying> sayings, std::vector<Merged>& facts) {
  Open open;
  for (std::size_t at = 0; at < facts.size(); ++at) {
    open.emplace(Dates{facts[at].start.Unpadded(), facts[at].end.Unpadded()}, at);
  }
  const auto join = [&](Open::iterator place, const Saying& saying, bool refines) {
    Merged& fact = facts[place->second];
    if (refines) std::tie(fact.start, fact.end) = *Finer(fact, saying.edge);
    fact.sayings.push_back(saying);
    open.erase(place);
  };
  std::vector<Saying> inexact;
  for (const Saying& saying : sayings) {
    const auto same = open.find({saying.edge.start.Unpadded(), saying.edge.end.Unpadded()});
    same != open.end() ? join(same, saying, false) : inexact.push_back(saying);
  }
  // The undated go last, since they fit anything.
  std::ranges::stable_partition(
      inexact, [](auto& one) { return one.edge.start.known() || one.edge.end.known(); });
  for (const Saying& saying : inexact) {
    const store::Edge& edge = saying.edge;
    const auto candidates = Candidates(open, facts, edge);
    // If it may be either of two, it joins one only where it would add nothing to its dates.
    const auto joined = std::ranges::find_if(candidates, [&](Open::iterator place) {
      const Merged& fact = facts[place->second];
      return candidates.size() == 1 || Finer(fact, edge) == Dates{fact.start, fact.end};
    });
    if (joined != candidates.end()) {
      join(*joined, saying, true);
    } else {
      facts.push_back({{saying}, edge.start, edge.end});
    }
  }
}

bool ShareAGraph(const Merged& a, const Merged& b) {
  return std::ranges::find_first_of(a.sayings, b.sayings, {}, GraphOf, GraphOf) != a.sayings.end();
}

bool HasOneFromEachGraph(std::span<const Saying> sayings) {
  std::set<GraphId> graphs;
  return std::ranges::all_of(sayings,
                             [&](auto& one) { return graphs.insert(GraphOf(one)).second; });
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
