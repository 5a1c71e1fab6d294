#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "align/world.h"

namespace hydrastore::align {

// A neighbour of more entities than this singles none of them out.
inline constexpr std::uint32_t kMaxCrowd = 1500;

// Finds the entities of the other graph that are worth weighing against one entity, within a fixed
// budget and from its rarest keys first. Each thread has its own.
class Nominator {
 public:
  enum class Given : bool { kLeftOut, kIncluded };  // Entities whose counterpart is given.

  explicit Nominator(const World& world, Given given = Given::kLeftOut)
      : world_(world), given_(given) {}

  // Appends up to `count` nominees by neighbours and dates, a third as many by name and, for an
  // entity that has no good candidate, a third each by commoner dates and from further off. One may
  // appear twice.
  void Nominate(Side side, EntityId entity, std::size_t count, std::vector<EntityId>& nominees);

  std::uint64_t TakeSteps() { return std::exchange(steps_, 0); }

 private:
  struct Anchor {
    std::uint32_t degree;
    Guess guess;
    const Link* link;
  };
  struct Ranked {
    std::uint64_t rank;
    EntityId entity;
  };

  void Vote(EntityId other, float weight) {
    touched_[touched_count_] = other;
    touched_count_ += votes_[other] == 0 ? 1 : 0;
    votes_[other] += weight + 1e-6F;
  }
  void VoteByNeighbours(const Node& node);
  void VoteAround(const Anchor& anchor, const Fact& ours);
  void VoteByDates(std::int64_t budget);
  void VoteAtTwoSteps();
  void AddProbes(TokenVector tokens, float weight);
  void VoteByProbes(std::int64_t budget);
  template <typename Score>
  void Elect(std::size_t count, std::vector<EntityId>& nominees, Score score);

  const World& world_;
  Given given_;
  Side side_ = kSource;
  EntityId entity_ = kNoEntity;
  std::vector<float> votes_;
  std::vector<EntityId> touched_;
  std::size_t touched_count_ = 0;
  std::vector<Anchor> anchors_;
  std::vector<WeightedToken> probes_;
  std::vector<Ranked> ballot_;
  std::uint64_t steps_ = 0;
};

}  // namespace hydrastore::align
