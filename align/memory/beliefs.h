#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "align/memory/stored_table.h"
#include "store/derived.h"

namespace hydrastore::align {

// The odds, and log odds, of a link that is given.
inline constexpr float kCertain = std::numeric_limits<float>::infinity();

// Ties go by the targets' numbers, which follow a hash of their IDs.
inline void SortByProbability(std::span<Candidate> candidates) {
  std::ranges::sort(candidates, [](const Candidate& a, const Candidate& b) {
    return std::tie(b.probability, b.log_odds, a.target) <
           std::tie(a.probability, a.log_odds, b.target);
  });
}

// Odds that compete. The strongest is summed apart, as "all but one" would otherwise cancel badly.
class OddsSum {
 public:
  void Add(double odds) {
    rest_ += std::min(odds, strongest_);
    strongest_ = std::max(odds, strongest_);
  }
  // Each counts "no match" too, at odds 1.
  [[nodiscard]] double total() const { return 1 + strongest_ + rest_; }
  [[nodiscard]] double Without(double own) const {
    return own == strongest_ ? 1 + rest_ : total() - own;
  }
  [[nodiscard]] double runners_up() const { return 1 + rest_; }

 private:
  double strongest_ = 0;
  double rest_ = 0;
};

// The sources that claim one target.
struct Claims {
  static constexpr std::array kNoLeaders = {Claim{kNoEntity, 0}, Claim{kNoEntity, 0}};

  void Sum() {
    sum = {};
    leaders = kNoLeaders;
    for (const Claim& claim : list) {
      sum.Add(claim.odds);
      if (claim.odds > leaders[1].odds) leaders[1] = claim;
      if (claim.odds > leaders[0].odds) std::swap(leaders[0], leaders[1]);
    }
  }

  // The probability that the claim is right.
  [[nodiscard]] float Share(const Claim& claim) const {
    return claim.odds == kCertain ? 1 : static_cast<float>(claim.odds / sum.total());
  }

  // The strongest `count`, in order.
  [[nodiscard]] std::vector<Claim> Strongest(std::size_t count) const {
    std::vector<Claim> strongest(std::min(count, list.size()));
    std::ranges::partial_sort_copy(list, strongest, [](const Claim& a, const Claim& b) {
      return std::tie(b.odds, a.source) < std::tie(a.odds, b.source);
    });
    return strongest;
  }

  std::vector<Claim> list;  // By source.
  OddsSum sum;
  std::array<Claim, 2> leaders = kNoLeaders;  // The strongest two.
};

inline std::size_t HeapBytes(const Claims& claims) { return HeapBytes(claims.list); }
inline std::string EncodeRecord(const Claims& claims) { return EncodeRecord(claims.list); }
void DecodeRecord(const std::string& record, Claims& claims);

struct StandingsPage : std::array<Standing, store::kStandingsInAPage> {};
inline std::size_t HeapBytes(const StandingsPage& /*page*/) { return 0; }
inline std::string EncodeRecord(const StandingsPage& page) {
  return store::EncodeItems<Standing>(page);
}
void DecodeRecord(const std::string& record, StandingsPage& page);

// The working beliefs about a pair of graphs: a write-back cache of the store's. Threads may read
// at once, and change distinct records that were marked beforehand.
class Beliefs {
 public:
  Beliefs(const store::View& view, GraphPair pair);

  [[nodiscard]] const Standing& standing(Side side, EntityId entity) const {
    return pages_[side][entity / store::kStandingsInAPage][entity % store::kStandingsInAPage];
  }
  [[nodiscard]] std::span<const Candidate> candidates(EntityId source) const {
    return candidates_[source];  // The likeliest first.
  }
  [[nodiscard]] const Claims& claims(EntityId target) const { return claims_[target]; }

  // Marking is for one thread alone, and a mark lasts until the next Flush.
  void MarkStanding(Side side, EntityId entity) {
    pages_[side].Mark(entity / store::kStandingsInAPage);
  }
  void MarkCandidates(EntityId source) { candidates_.Mark(source); }
  void MarkClaims(EntityId target) { claims_.Mark(target); }

  Standing& marked_standing(Side side, EntityId entity) {
    return pages_[side].marked(entity /
                               store::kStandingsInAPage)[entity % store::kStandingsInAPage];
  }
  std::span<Candidate> marked_candidates(EntityId source) { return candidates_.marked(source); }
  void SetCandidates(EntityId source, std::span<const Candidate> candidates);
  void SetClaims(EntityId target, std::span<const Claim> claims);

  Standing& ChangeStanding(Side side, EntityId entity) {
    MarkStanding(side, entity);
    return marked_standing(side, entity);
  }

  void Grow(Side side, EntityId size);
  void Flush(store::Transaction& transaction);
  void Clear();  // Once what was flushed has been committed.
  [[nodiscard]] std::size_t bytes() const;

 private:
  std::array<StoredTable<StandingsPage>, 2> pages_;
  StoredTable<std::vector<Candidate>> candidates_;
  StoredTable<Claims> claims_;
};

}  // namespace hydrastore::align
