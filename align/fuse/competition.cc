#include "align/fuse/competition.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "hydrastore/alignment.h"

namespace hydrastore::align {
namespace {

constexpr float kLeastClaim = 1e-3F;  // A weaker one moves nobody, and is not indexed.
constexpr double kLeastShare = 2e-5;  // A claimant with less, before and after, need not bid again.
constexpr double kTolerance = 1.05;

bool Differ(double a, double b) { return a > b * kTolerance || b > a * kTolerance; }

// A source whose target is taken may be a second record of it. That is never likely, but is then a
// better guess than a stranger.
double AsDuplicate(double odds, double loose) {
  constexpr double kDuplicates = 0.05;  // Of the sources without a counterpart.
  constexpr double kConvincing = 10;
  return kDuplicates * loose * loose * odds / (odds + kConvincing);
}

}  // namespace

void Competition::Replace(unsigned worker, EntityId source, std::span<const Candidate> candidates) {
  for (const Candidate& old : beliefs_.candidates(source)) {
    if (old.claim > 0 &&
        std::ranges::find(candidates, old.target, &Candidate::target) == candidates.end()) {
      outboxes_[worker].messages.push_back({old.target, {source, 0}});
    }
  }
  beliefs_.SetCandidates(source, candidates);
}

void Competition::Bid(std::span<const EntityId> sources, Bidding bidding, float loose) {
  for (const EntityId source : sources) {
    beliefs_.MarkCandidates(source);
    agenda_.Moved(kSource, source);
    if (bidding == Bidding::kHalfWay) agenda_.to_bid.Insert(source);
  }
  pool_.ForEach(sources.size(), [&](unsigned worker, std::size_t at) {
    BidFor(worker, sources[at], bidding, loose);
  });
  Deliver();
}

void Competition::BidFor(unsigned worker, EntityId source, Bidding bidding, float loose) {
  const std::span<Candidate> candidates = beliefs_.marked_candidates(source);
  const auto send = [&](Candidate& candidate, float odds) {
    if (bidding == Bidding::kHalfWay && candidate.claim != kCertain) {
      odds = std::sqrt(odds) * std::sqrt(std::max(candidate.claim, kLeastClaim / 2));
    }
    if (odds < kLeastClaim) odds = 0;
    if (bidding == Bidding::kNone || !Differ(odds, candidate.claim)) return;
    candidate.claim = odds;
    outboxes_[worker].messages.push_back({candidate.target, {source, odds}});
  };
  if (!candidates.empty() && candidates.front().log_odds == kCertain) {
    for (Candidate& candidate : candidates) send(candidate, kCertain);
    return;
  }

  std::array<float, kMaxCandidates> odds{};
  std::array<double, kMaxCandidates> prospects{};
  OddsSum sum;
  for (std::size_t at = 0; at < candidates.size(); ++at) {
    const Candidate& candidate = candidates[at];
    odds.at(at) = std::exp(candidate.log_odds);
    prospects[at] = odds[at] / beliefs_.claims(candidate.target).sum.Without(candidate.claim);
    prospects[at] = std::max(prospects[at], AsDuplicate(odds[at], loose));
    sum.Add(prospects[at]);
  }
  // A full list was cut short. The targets beyond it count as a few more of its weakest.
  constexpr double kUnseen = 2;
  if (candidates.size() == kMaxCandidates) sum.Add(kUnseen * std::ranges::min(prospects));
  for (std::size_t at = 0; at < candidates.size(); ++at) {
    candidates[at].probability = static_cast<float>(prospects[at] / sum.total());
    send(candidates[at], static_cast<float>(odds[at] / sum.Without(prospects[at])));
  }
  SortByProbability(candidates);
}

// The odds that the source has `other` and that target's holder has `held`, against the reverse.
float Competition::TradeOdds(EntityId source, const Candidate& held, const Candidate& other) const {
  constexpr float kHopeless = 12;
  if (other.log_odds < held.log_odds - kHopeless) return 0;
  const auto& leaders = beliefs_.claims(other.target).leaders;
  const Claim& holder = leaders[leaders[0].source == source ? 1 : 0];
  if (holder.source == kNoEntity || holder.odds == kCertain) return 0;
  const auto theirs = beliefs_.candidates(holder.source);
  const auto keeps = std::ranges::find(theirs, other.target, &Candidate::target);
  const auto takes = std::ranges::find(theirs, held.target, &Candidate::target);
  if (keeps == theirs.end() || takes == theirs.end()) return 0;
  const float gain = other.log_odds - held.log_odds + takes->log_odds - keeps->log_odds;
  return (keeps->probability + takes->probability) * std::exp(std::min(gain, 0.F));
}

void Competition::AllowForTrades(std::span<const EntityId> sources) {
  // Every source reads its rivals' probabilities, so none is changed until all are known.
  std::vector<std::array<float, kMaxCandidates>> raises(sources.size());
  pool_.ForEach(sources.size(), [&](unsigned /*worker*/, std::size_t at) {
    const auto candidates = beliefs_.candidates(sources[at]);
    if (candidates.empty() || candidates[0].log_odds == kCertain) return;
    if (candidates[0].probability < 0.5F) return;
    for (std::size_t rank = 1; rank < candidates.size(); ++rank) {
      const float due =
          candidates[0].probability * TradeOdds(sources[at], candidates[0], candidates[rank]);
      raises[at].at(rank) = std::max(0.F, due - candidates[rank].probability);
    }
  });
  for (std::size_t at = 0; at < sources.size(); ++at) {
    const float raised = std::reduce(raises[at].begin(), raises[at].end());
    if (raised == 0) continue;
    beliefs_.MarkCandidates(sources[at]);
    const auto candidates = beliefs_.marked_candidates(sources[at]);
    for (std::size_t rank = 0; rank < candidates.size(); ++rank) {
      candidates[rank].probability =
          (candidates[rank].probability + raises[at][rank]) / (1 + raised);
    }
    SortByProbability(candidates);
  }
}

void Competition::Deliver() {
  std::vector<Message> messages;
  for (Outbox& outbox : outboxes_) {
    messages.insert(messages.end(), outbox.messages.begin(), outbox.messages.end());
    outbox.messages.clear();
  }
  std::ranges::sort(messages, {}, [](const Message& message) {
    return std::uint64_t{message.target} << 32U | message.claim.source;
  });

  struct Delivery {
    std::span<const Message> messages;
    OddsSum before{};
  };
  std::vector<Delivery> deliveries;
  for (auto first = messages.begin(); first != messages.end();) {
    const auto last = std::find_if(
        first, messages.end(), [&](const Message& next) { return next.target != first->target; });
    beliefs_.MarkClaims(first->target);
    agenda_.Moved(kTarget, first->target);
    deliveries.push_back({{first, last}});
    first = last;
  }
  pool_.ForEach(deliveries.size(), [&](unsigned /*worker*/, std::size_t at) {
    deliveries[at].before = Receive(deliveries[at].messages);
  });
  for (const Delivery& delivery : deliveries) {
    const Claims& claims = beliefs_.claims(delivery.messages.front().target);
    const OddsSum& before = delivery.before;
    if (!Differ(before.total(), claims.sum.total()) &&
        !Differ(before.runners_up(), claims.sum.runners_up()))
      continue;
    const double noticeable = kLeastShare * std::min(before.total(), claims.sum.total());
    for (const Claim& claim : claims.list) {
      const bool is_news =
          delivery.messages.size() > 1 || delivery.messages.front().claim.source != claim.source;
      if (is_news && claim.odds >= noticeable) agenda_.to_bid.Insert(claim.source);
    }
  }
}

// Merges one target's messages into its claims. Returns what they came to before.
OddsSum Competition::Receive(std::span<const Message> messages) {
  const EntityId target = messages.front().target;
  const Claims& claims = beliefs_.claims(target);
  const OddsSum before = claims.sum;
  thread_local std::vector<Claim> merged;
  merged.clear();
  auto kept = claims.list.begin();
  for (const Message& message : messages) {
    for (; kept != claims.list.end() && kept->source <= message.claim.source; ++kept) {
      if (kept->source != message.claim.source) merged.push_back(*kept);
    }
    if (message.claim.odds > 0) merged.push_back(message.claim);
  }
  merged.insert(merged.end(), kept, claims.list.end());
  beliefs_.SetClaims(target, merged);
  return before;
}

}  // namespace hydrastore::align
