#include "align/project/mask.h"

#include <algorithm>

#include "align/intersect.h"

namespace hydrastore::align {

std::vector<Fact> FactsToProject(const Node& target) {
  constexpr std::size_t kMaxFacts = 256;
  const std::span<const Fact> all = target.facts();
  std::vector<Fact> facts(std::min(all.size(), kMaxFacts));
  for (std::size_t at = 0; at < facts.size(); ++at) facts[at] = all[at * all.size() / facts.size()];
  return facts;
}

SourceMask::SourceMask(const Node& source, const Statistics& statistics)
    : source_(source), statistics_(statistics) {
  for (const Fact& fact : source.facts()) {
    if (fact.start.known()) dates_.push_back(fact.start);
    if (fact.end.known() && fact.end != fact.start) dates_.push_back(fact.end);
  }
  SortUnique(dates_);
}

Date SourceMask::Common(Date date) const {
  if (!date.known()) return date;
  // A year or month sorts just before the dates within it.
  const auto next = std::ranges::lower_bound(dates_, date);
  if (next != dates_.end() && (*next == date || next->Month() == date || next->Year() == date))
    return date;
  for (const Date coarser : {date.Month(), date.Year()}) {
    if (std::ranges::binary_search(dates_, coarser)) return coarser;
  }
  return {};
}

std::vector<std::int64_t> SourceMask::Kept(Mask mask, std::span<const Fact> facts) const {
  std::vector<std::int64_t> kept;
  for (const Fact& fact : facts) {
    if (mask == Mask::kRelations) {
      kept.push_back(fact.role);
      continue;
    }
    for (const Date date : {fact.start, fact.end}) {
      if (Common(date).known()) kept.push_back(date.bits());
    }
  }
  SortUnique(kept);
  if (mask == Mask::kRelations) {
    std::erase_if(kept, [&](std::int64_t theirs) {
      return std::ranges::none_of(source_.roles(), [&](const RoleCount& ours) {
        return statistics_.Corresponds(ours.role, static_cast<Role>(theirs));
      });
    });
  }
  return {kept.begin(), kept.end()};  // At its own size, since it is kept in memory.
}

std::vector<Fact> Masked(const Projection& projection, std::vector<Fact> facts) {
  const auto keeps = [&](std::int64_t key) {
    return std::ranges::binary_search(projection.kept, key);
  };
  auto last = facts.begin();
  for (Fact fact : facts) {
    if (projection.mask == Mask::kRelations && !keeps(fact.role)) continue;
    if (projection.mask == Mask::kTime && (fact.start.known() || fact.end.known())) {
      if (!keeps(fact.start.bits())) fact.start = {};
      if (!keeps(fact.end.bits())) fact.end = {};
      if (!fact.start.known() && !fact.end.known()) continue;
    }
    *last++ = fact;
  }
  facts.erase(last, facts.end());
  return facts;
}

}  // namespace hydrastore::align
