#include "align/fuse/local_reasoner.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>
#include <utility>

#include "align/evidence/time_agreement.h"
#include "align/intersect.h"
#include "align/project/mask.h"

namespace hydrastore::align {
namespace {

// Where two entities have more facts with each other, none is clearly another's match.
constexpr std::size_t kMaxFactsOfALink = 8;

bool Compatible(Date a, Date b) {
  const DateAgreement agreement = Agree(a, b);
  return agreement <= kOneKnown || agreement == kSameYear || agreement == kSameMonth ||
         agreement == kSameDay;
}

// `fact` with the dates that it lacks, if exactly one of `others` matches it and has any.
template <typename Corresponds>
std::optional<Fact> Borrow(Fact fact, std::span<const Fact> others, Corresponds corresponds) {
  if (fact.start.known() && fact.end.known()) return std::nullopt;
  const Fact* lender = nullptr;
  for (const Fact& other : others) {
    const bool adds =
        (!fact.start.known() && other.start.known()) || (!fact.end.known() && other.end.known());
    if (!adds || !corresponds(other.role) || !Compatible(fact.start, other.start) ||
        !Compatible(fact.end, other.end)) {
      continue;
    }
    if (lender != nullptr && (lender->start != other.start || lender->end != other.end)) {
      return std::nullopt;
    }
    lender = &other;
  }
  if (lender == nullptr) return std::nullopt;
  if (!fact.start.known()) fact.start = lender->start;
  if (!fact.end.known()) fact.end = lender->end;
  return store::Reversed(fact.start, fact.end) ? std::nullopt : std::optional(fact);
}

}  // namespace

void LocalReasoner::Focus(EntityId source) {
  source_ = source;
  weigher_focused_ = false;
}

Weigher& LocalReasoner::weigher() {
  if (!std::exchange(weigher_focused_, true)) weigher_.Focus(source_);
  return weigher_;
}

store::Inferred LocalReasoner::Supplement(EntityId target) {
  const std::array nodes = {&world_.entities.node(kSource, source_),
                            &world_.entities.node(kTarget, target)};
  store::Inferred inferred;
  if (!nodes[kSource]->dated() && !nodes[kTarget]->dated()) return inferred;
  const Side smaller =
      nodes[kSource]->links().size() <= nodes[kTarget]->links().size() ? kSource : kTarget;
  for (const Link& link : nodes[smaller]->links()) {
    const EntityId far = ConfidentMatch(world_.beliefs.standing(smaller, link.neighbour));
    const Link* shared = far == kNoEntity ? nullptr : nodes[Other(smaller)]->Find(far);
    if (shared == nullptr || std::max(link.count, shared->count) > kMaxFactsOfALink) continue;
    std::array<std::span<const Fact>, 2> facts;
    facts[smaller] = nodes[smaller]->facts(link);
    facts[Other(smaller)] = nodes[Other(smaller)]->facts(*shared);
    for (const Side side : kSides) {
      for (const Fact& fact : facts[side]) {
        const auto dated = Borrow(fact, facts[Other(side)], [&](Role other) {
          return side == kSource ? world_.statistics.Corresponds(fact.role, other)
                                 : world_.statistics.Corresponds(other, fact.role);
        });
        if (dated && std::ranges::count(facts[side], *dated) == 0) inferred[side].push_back(*dated);
      }
    }
  }
  for (std::vector<Fact>& facts : inferred) SortUnique(facts);
  return inferred;
}

// A date that the source borrows saves the lending fact from the mask. It is not compared, though:
// it would agree by construction.
Node LocalReasoner::Trim(const Projection& projection, const store::Inferred& inferred) {
  Projection widened = projection;
  if (projection.mask == Mask::kTime) {
    for (const Fact& fact : inferred[kSource]) {
      for (const Date date : {fact.start, fact.end}) {
        if (date.known()) widened.kept.push_back(date.bits());
      }
    }
    SortUnique(widened.kept);
  }
  return {projection.target,
          Masked(widened, FactsToProject(world_.entities.node(kTarget, projection.target)))};
}

double LocalReasoner::Prospect(const Option& option) {
  const EntityId target = option.member.target;
  const auto candidates = world_.beliefs.candidates(source_);
  const auto known = std::ranges::find(candidates, target, &Candidate::target);
  const bool is_known = known != candidates.end();
  const double rivals = world_.beliefs.claims(target).sum.Without(is_known ? known->claim : 0);
  if (option.trimmed) return weigher().LogOdds(target, *option.trimmed) - std::log(rivals);
  return (is_known ? known->log_odds : weigher().LogOdds(target)) - std::log(rivals);
}

EntityId LocalReasoner::Select(std::span<const Option> options) {
  EntityId best = kNoEntity;
  double best_prospect = -std::numeric_limits<double>::infinity();
  for (const Option& option : options) {
    if (const double prospect = Prospect(option); prospect > best_prospect) {
      best = option.member.target;
      best_prospect = prospect;
    }
  }
  return best;
}

EntityId LocalReasoner::Resolve(std::span<const EntityId> conflict) {
  return Select(Whole(conflict));
}

}  // namespace hydrastore::align
