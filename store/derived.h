#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "store/catalog.h"

// Where the engine keeps what it derives: its working beliefs and, apart from them, the answers.
namespace hydrastore::store {

// Standings are read for thousands of entities at a time, so they are stored in pages.
inline constexpr EntityId kStandingsInAPage = 16;

inline Key BeliefsKey(GraphPair pair) { return Key(Family::kBeliefs, pair); }
inline Key StandingsKey(GraphPair pair, Side side) { return BeliefsKey(pair).With('s', side); }
inline Key CandidatesKey(GraphPair pair) { return BeliefsKey(pair).With('c'); }
inline Key ClaimsKey(GraphPair pair) { return Key(Family::kClaims, pair); }
inline Key AnswersKey(GraphPair pair, Side side) {
  return Key(Family::kPublished, 'a', pair, side);
}

// Puts an entity's answers in the order that users see: the accepted first, then by confidence.
void SortAnswers(std::span<Answer> answers);

// What was counted over the confident pairs. It stands still until the next is due.
struct Generation {
  std::uint64_t number = 0;
  // By side and role: how often a fact whose ends are both matched is in the other graph too, and
  // of how many such facts.
  std::array<std::vector<float>, 2> survival;
  std::array<std::vector<float>, 2> support;
  std::vector<RolePair> correspondence;  // How many shared links have both roles.
  std::vector<float> time_weights;       // Log likelihood ratios, by kind of agreement.
  std::array<float, 2> loose{};          // By side: the share of entities without a counterpart.
  float overlap = 1;  // The share of the smaller graph that has been found in the other.
  // How many confident pairs have two kinds and, against no kind, how many would by chance.
  std::vector<RolePair> kinds;
  std::vector<float> forces;  // From 0 to 1, of each objection to a pair of names.
};

// How far things have moved since the generation was counted.
struct Drift {
  std::int64_t confident_then = 0;
  std::int64_t confident_now = 0;
  std::uint64_t size_then = 0;  // Entities and facts, of both graphs.
  std::uint64_t visits = 0;     // In the runs since.
  std::uint32_t run = 0;        // Counts all runs.
};

std::optional<Generation> ReadGeneration(const View& view, GraphPair pair);
void WriteGeneration(Transaction& transaction, GraphPair pair, const Generation& generation);

Drift ReadDrift(const View& view, GraphPair pair);
void WriteDrift(Transaction& transaction, GraphPair pair, const Drift& drift);

// Deletes all that was derived for a pair but its answers, which stand until they are replaced.
// The caller writes the catalog.
void ForgetDerived(Transaction& transaction, Catalog& catalog, GraphPair pair);

}  // namespace hydrastore::store
