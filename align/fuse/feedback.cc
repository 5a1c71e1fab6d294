#include "align/fuse/feedback.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace hydrastore::align {
namespace {

constexpr float kLeastGuess = 0.02F;
constexpr float kTolerance = 0.04F;  // A belief that moves less is not passed on.
constexpr float kSetback = 0.3F;

// An entity that keeps being stirred may be swinging, so it then keeps a part of its old beliefs.
constexpr int kStirsBeforeDamping = 3;
constexpr float kDamping = 0.3F;

using Guesses = decltype(Standing::guesses);

// Adds to the belief in `guess.other`, keeping the likeliest in order.
void Blend(Guesses& guesses, Guess guess) {
  auto* slot = std::ranges::find(guesses, guess.other, &Guess::other);
  if (slot != guesses.end()) {
    guess.probability += slot->probability;
  } else if (slot = &guesses.back();
             guess.probability <= std::max(kLeastGuess, slot->probability)) {
    return;
  }
  for (; slot != guesses.begin() && slot[-1].probability < guess.probability; --slot) {
    *slot = slot[-1];
  }
  *slot = guess;
}

// The largest change in any one belief, or in their sum.
float Movement(const Standing& from, const Standing& to) {
  float movement = from.pinned == to.pinned ? std::abs(from.matched - to.matched) : 1;
  for (const auto& [a, b] : {std::pair(&from, &to), std::pair(&to, &from)}) {
    for (const Guess& guess : a->guesses) {
      movement = std::max(movement, guess.probability - BeliefIn(*b, guess.other));
    }
  }
  return movement;
}

}  // namespace

// The entity's standing as its beliefs now have it.
Standing Feedback::Believed(Side side, EntityId entity) const {
  const Standing& shown = world_.beliefs.standing(side, entity);
  Standing believed = shown;
  believed.guesses = {};
  believed.pinned = 0;
  const auto believe = [&](EntityId other, float probability, float odds) {
    if (odds == kCertain || world_.stages.fusion) Blend(believed.guesses, {other, probability});
    if (odds == kCertain) believed.pinned = 1;
  };
  if (side == kSource) {
    for (const Candidate& candidate : world_.beliefs.candidates(entity)) {
      if (believed.guesses[0].other == kNoEntity) believed.log_odds = candidate.log_odds;
      believe(candidate.target, candidate.probability, candidate.log_odds);
    }
  } else {
    const Claims& claims = world_.beliefs.claims(entity);
    for (const Claim& claim : claims.list) believe(claim.source, claims.Share(claim), claim.odds);
  }

  if (believed.pinned == 0 && shown.pinned == 0 &&
      agenda_.Stirs(side, entity) >= kStirsBeforeDamping) {
    for (Guess& guess : believed.guesses) guess.probability *= 1 - kDamping;
    for (const auto& [other, probability] : shown.guesses) {
      if (other != kNoEntity) Blend(believed.guesses, {other, kDamping * probability});
    }
  }
  believed.matched = 0;
  for (const Guess& guess : believed.guesses) believed.matched += guess.probability;
  believed.matched = std::min(believed.matched, 1.F);
  return believed;
}

void Feedback::Share(Side side, std::span<const EntityId> entities) {
  std::vector<std::pair<Standing, float>> news(entities.size());
  pool_.ForEach(entities.size(), [&](unsigned /*worker*/, std::size_t at) {
    const Standing believed = Believed(side, entities[at]);
    news[at] = {believed, Movement(world_.beliefs.standing(side, entities[at]), believed)};
  });
  for (std::size_t at = 0; at < entities.size(); ++at) {
    const auto& [believed, movement] = news[at];
    if (movement > kTolerance) Tell(side, entities[at], believed, movement);
    if (std::abs(believed.log_odds - world_.beliefs.standing(side, entities[at]).log_odds) > 0.5F) {
      world_.beliefs.ChangeStanding(side, entities[at]).log_odds = believed.log_odds;
    }
  }
}

void Feedback::Tell(Side side, EntityId entity, const Standing& believed, float movement) {
  Standing& standing = world_.beliefs.ChangeStanding(side, entity);
  const Standing before = standing;
  standing.guesses = believed.guesses;
  standing.matched = believed.matched;
  standing.pinned = believed.pinned;
  if (side == kSource) {
    clock_.AddConfident(int{ConfidentMatch(standing) != kNoEntity} -
                        int{ConfidentMatch(before) != kNoEntity});
  }
  // A damped belief has the rest of its way to go.
  if (agenda_.Stirs(side, entity) >= kStirsBeforeDamping) agenda_.Moved(side, entity);

  const Statistics& statistics = world_.statistics;
  const bool rematched = side == kSource && ConfidentMatch(standing) != ConfidentMatch(before);
  Role role = ~Role{0};
  float exposure = 0;
  for (const Link& link : world_.entities.node(side, entity).links()) {
    if (link.role != role) {
      role = link.role;
      exposure = statistics.Exposure(side, Opposite(role), standing.matched) -
                 statistics.Exposure(side, Opposite(role), before.matched);
    }
    Standing& neighbour = world_.beliefs.ChangeStanding(side, link.neighbour);
    neighbour.reach += standing.matched - before.matched;
    neighbour.exposure += exposure;
    Press(side, link.neighbour, movement);
    if (rematched) agenda_.to_fuse.Insert(link.neighbour);
  }
  // An entity that has lost its counterpart looks for another.
  const float lost = before.guesses[0].probability - standing.guesses[0].probability;
  if (lost > kSetback) Press(side, entity, std::max(1.F, Patience(standing)));
}

void Feedback::Press(Side side, EntityId entity, float pressure) {
  Standing& standing = world_.beliefs.ChangeStanding(side, entity);
  if (standing.pinned != 0 || standing.alone != 0) return;
  standing.pressure += pressure;
  if (standing.pressure >= Patience(standing)) agenda_.Stir(side, entity);
}

void Feedback::Restate(Side side, std::span<const EntityId> entities) {
  for (const EntityId entity : entities) world_.beliefs.MarkStanding(side, entity);
  pool_.ForEach(entities.size(), [&](unsigned /*worker*/, std::size_t at) {
    SumNeighbours(world_, side, world_.entities.node(side, entities[at]),
                  world_.beliefs.marked_standing(side, entities[at]));
  });
}

}  // namespace hydrastore::align
