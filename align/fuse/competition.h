#pragma once

#include <span>
#include <vector>

#include "align/agenda.h"
#include "align/memory/beliefs.h"
#include "align/worker_pool.h"

namespace hydrastore::align {

enum class Bidding : std::uint8_t {
  kFull,
  kHalfWay,  // Rivals who bid at the same time can swing for ever. One such bid stills them.
  kNone,
};

// Makes the beliefs one to one by belief propagation, with "no match" open to both sides at odds 1.
// A source claims each candidate with the odds that its other candidates leave, and a target is
// free for a source as far as the other sources' claims leave it.
class Competition {
 public:
  Competition(Beliefs& beliefs, Agenda& agenda, WorkerPool& pool)
      : beliefs_(beliefs), agenda_(agenda), pool_(pool), outboxes_(pool.size()) {}

  // Gives a marked source new candidates, and withdraws its claims on those that it drops.
  // Workers may call it at once; Deliver follows.
  void Replace(unsigned worker, EntityId source, std::span<const Candidate> candidates);

  // Brings the sources' probabilities up to date, and their claims as `bidding` says. `loose` is
  // the share of sources without a counterpart of their own.
  void Bid(std::span<const EntityId> sources, Bidding bidding, float loose = 0);

  // Mends the probabilities of sources that have bid. Where two sources could trade their targets,
  // belief propagation grows certain of one way, however slight its lead or none at all; this gives
  // the other way the odds that it really has.
  void AllowForTrades(std::span<const EntityId> sources);

  // Hands the changed claims to their targets. Rivals whom that affects must bid again.
  void Deliver();

 private:
  struct Message {
    EntityId target;
    Claim claim;  // Odds of 0 withdraw it.
  };
  struct alignas(64) Outbox {
    std::vector<Message> messages;
  };

  void BidFor(unsigned worker, EntityId source, Bidding bidding, float loose);
  [[nodiscard]] float TradeOdds(EntityId source, const Candidate& held,
                                const Candidate& other) const;
  OddsSum Receive(std::span<const Message> messages);

  Beliefs& beliefs_;
  Agenda& agenda_;
  WorkerPool& pool_;
  std::vector<Outbox> outboxes_;
};

}  // namespace hydrastore::align
