#include "store/period.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <array>

#include "store/tokens.h"

namespace hydrastore::store {
namespace {

// The years in which the graph's facts start, and those in which they end. Both have "unknown".
std::array<std::vector<Date>, 2> YearsOf(const View& view, GraphId graph) {
  std::array<std::vector<Date>, 2> years{std::vector{Date()}, std::vector{Date()}};
  const Key index(Family::kYears, graph);
  view.Scan(index, index, [&](std::string_view key, const std::string& /*page*/) {
    // Shifting there and back puts the sign in place of the channel.
    const Date marked =
        Date::FromBits(static_cast<std::int64_t>(TokenOfKey(key).bits() << 4U) >> 4);
    std::vector<Date>& list = years[marked.bits() & 1];
    if (list.back() != marked.Year()) list.push_back(marked.Year());
    return true;
  });
  return years;
}

}  // namespace

// The index of years has an interval's ends apart, which says nothing of the years between them.
// But it tells which pairs of years can occur, and those have postings too.
std::optional<std::vector<EntityId>> EntitiesDuring(const View& view, const Catalog& catalog,
                                                    GraphId graph, const Period& period) {
  constexpr std::uint64_t kPairsForTheCostOfAFact = 16;
  const auto [starts, ends] = YearsOf(view, graph);
  if (starts.size() * ends.size() > kPairsForTheCostOfAFact * catalog.graphs[graph].facts) {
    return std::nullopt;
  }
  absl::flat_hash_set<std::uint64_t> wanted;
  for (const Date start : starts) {
    const auto want = [&](Date end) {
      if (period.Holds(start, end)) wanted.insert(YearSpanToken(start, end).bits());
    };
    std::ranges::for_each(ends, want);
    want(start);  // An end in the year of the start is not indexed.
  }

  std::vector<Posting> postings;
  const Key from = PostingsKey(graph, Token(kYearSpans, 0));
  view.Scan(Key(from.family(), graph), from, [&](std::string_view key, const std::string& page) {
    if (wanted.contains(TokenOfKey(key).bits())) DecodeItems(page, postings);
    return TokenOfKey(key).bits() < Token(kExactSpans, 0).bits();
  });
  std::vector<EntityId> entities(postings.size());
  std::ranges::transform(postings, entities.begin(), &Posting::entity);
  std::ranges::sort(entities);
  entities.erase(std::unique(entities.begin(), entities.end()), entities.end());
  return entities;
}

}  // namespace hydrastore::store
