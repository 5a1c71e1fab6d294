#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "hydrastore/alignment.h"
#include "tools/formats/readers.h"

namespace hydrastore::cli {

struct Scores {
  double hits1 = 0;
  double hits10 = 0;
  double mrr = 0;
  double precision = 0;
  double recall = 0;
  double f1 = 0;
  std::uint64_t gold_links = 0;
  std::uint64_t unjudged_links = 0;  // Accepted links of which the gold links know neither end.
  std::uint64_t gold_missing = 0;    // Gold links whose source is not in the graph.
  std::uint64_t gold_seeded = 0;     // Gold links whose source a person has linked.
};

// Compares an alignment, one source at a time, with links that are known to be right.
class Scorer {
 public:
  static constexpr std::size_t kRanksScored = 10;

  explicit Scorer(std::span<const formats::Link> gold);

  // `source` comes with its best kRanksScored candidates.
  void Add(const Alignment& source);

  [[nodiscard]] Scores Total() const;

 private:
  std::unordered_map<std::string, std::set<std::string>> targets_of_;
  std::unordered_set<std::string> targets_;
  std::uint64_t gold_ = 0;
  std::uint64_t gold_seen_ = 0;
  std::uint64_t gold_seeded_ = 0;
  std::uint64_t first_ = 0;
  std::uint64_t ranked_ = 0;
  double reciprocal_ranks_ = 0;
  std::uint64_t right_ = 0;
  std::uint64_t wrong_ = 0;
  std::uint64_t unjudged_ = 0;
};

}  // namespace hydrastore::cli
