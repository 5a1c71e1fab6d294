#pragma once

#include <span>
#include <vector>

#include "align/agenda.h"
#include "align/memory/beliefs.h"
#include "align/worker_pool.h"

namespace hydrastore::align {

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

  // Brings the sources' probabilities up to date and, if `claim`, their claims too.
  void Bid(std::span<const EntityId> sources, bool claim);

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

  void BidFor(unsigned worker, EntityId source, bool claim);
  bool Receive(std::span<const Message> messages);

  Beliefs& beliefs_;
  Agenda& agenda_;
  WorkerPool& pool_;
  std::vector<Outbox> outboxes_;
};

}  // namespace hydrastore::align
