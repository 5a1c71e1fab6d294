#include "align/fuse/competition.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "hydrastore/alignment.h"

namespace hydrastore::align {
namespace {

constexpr float kLeastClaim = 1e-3F;  // A weaker one moves nobody, and is not indexed.
constexpr double kTolerance = 1.05;

bool Differ(double a, double b) { return a > b * kTolerance || b > a * kTolerance; }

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

void Competition::Bid(std::span<const EntityId> sources, bool claim) {
  for (const EntityId source : sources) {
    beliefs_.MarkCandidates(source);
    agenda_.Moved(kSource, source);
  }
  pool_.ForEach(sources.size(),
                [&](unsigned worker, std::size_t at) { BidFor(worker, sources[at], claim); });
  Deliver();
}

void Competition::BidFor(unsigned worker, EntityId source, bool claim) {
  const std::span<Candidate> candidates = beliefs_.marked_candidates(source);
  const auto send = [&](Candidate& candidate, float odds) {
    if (odds < kLeastClaim) odds = 0;
    if (!claim || !Differ(odds, candidate.claim)) return;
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
    sum.Add(prospects[at]);
  }
  for (std::size_t at = 0; at < candidates.size(); ++at) {
    candidates[at].probability = static_cast<float>(prospects[at] / sum.total());
    send(candidates[at], static_cast<float>(odds[at] / sum.Without(prospects[at])));
  }
  SortByProbability(candidates);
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
    bool matters = false;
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
    deliveries[at].matters = Receive(deliveries[at].messages);
  });
  for (const Delivery& delivery : deliveries) {
    if (!delivery.matters) continue;
    const auto& claims = beliefs_.claims(delivery.messages.front().target).list;
    for (const Claim& claim : claims) {
      const bool is_news =
          delivery.messages.size() > 1 || delivery.messages.front().claim.source != claim.source;
      if (is_news) agenda_.to_bid.Insert(claim.source);
    }
  }
}

// Merges one target's messages into its claims. Returns whether any claimant would notice.
bool Competition::Receive(std::span<const Message> messages) {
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
  return Differ(before.total(), claims.sum.total()) ||
         Differ(before.runners_up(), claims.sum.runners_up());
}

}  // namespace hydrastore::align
