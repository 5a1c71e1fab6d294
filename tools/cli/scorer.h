#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "hydrastore/alignment.h"
#include "tools/formats/readers.h"

namespace hydrastore::cli {

// The gold links whose ends have so many relations with a dated fact: none, one or more.
struct Scenario {
  const char* name;
  std::uint64_t gold_links = 0;
  double hits1 = 0;
};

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
  // The two shares below mean something only if some sources are known to have no counterpart.
  std::uint64_t gold_unmatched = 0;
  double unmatched_linked = 0;
  double ece = 0;  // Expected calibration error of the best candidates above 0.5.
  std::vector<Scenario> scenarios{};  // Those that have any link.
};

struct Estimate {
  double share;
  double low;
  double high;
};

// With Wilson's 95% interval. Nothing if no link of the graph was sampled.
std::optional<Estimate> EstimatePrecision(const GraphStatus& graph);

// Compares an alignment, one source at a time, with what is known.
class Scorer {
 public:
  static constexpr std::size_t kRanksScored = 10;

  explicit Scorer(std::span<const formats::Link> gold);

  // `source` comes with its best kRanksScored candidates.
  void Add(const Alignment& source);

  [[nodiscard]] Scores Total() const;

  [[nodiscard]] const std::vector<formats::Link>& hits() const {
    return hits_;
  }  // Gold, and ranked first.

 private:
  std::unordered_map<std::string, std::set<std::string>> targets_of_;
  std::unordered_set<std::string> targets_;  // Those that have a gold link, or no counterpart.
  std::unordered_set<std::string> unmatched_;
  std::set<std::pair<std::string, std::string>> different_;
  std::array<double, 10> overconfidence_{};  // By tenths of confidence.
  std::uint64_t guesses_ = 0;
  std::uint64_t unmatched_linked_ = 0;
  std::uint64_t gold_ = 0;
  std::uint64_t gold_seen_ = 0;
  std::uint64_t gold_seeded_ = 0;
  std::vector<formats::Link> hits_;
  std::uint64_t ranked_ = 0;
  double reciprocal_ranks_ = 0;
  std::uint64_t right_ = 0;
  std::uint64_t wrong_ = 0;
  std::uint64_t unjudged_ = 0;
};

}  // namespace hydrastore::cli
