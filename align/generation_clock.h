#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "hydrastore/alignment.h"
#include "store/dense.h"
#include "store/derived.h"

namespace hydrastore::align {

// Says when the statistics must be counted afresh: when the size of the graphs, or the number of
// confident pairs, has changed by a fixed share. So their cost for each fact is constant.
class GenerationClock {
 public:
  explicit GenerationClock(store::Drift drift) : drift_(drift) {}

  [[nodiscard]] const store::Drift& drift() const { return drift_; }

  [[nodiscard]] std::uint32_t run() const { return drift_.run; }

  void BeginRun(const store::GraphInfo& source, const store::GraphInfo& target) {
    sources_ = source.nodes;
    ++drift_.run;
    name_vector_writes_ = source.name_vector_writes + target.name_vector_writes;
    name_vectors_ = std::uint64_t{source.name_vectors} + target.name_vectors;
    size_ = source.facts + source.entities + target.facts + target.entities;
  }
  // A large run may come to rest just short of another generation, which must not then fall to
  // the first few small writes.
  void EndRun(const AlignReport& run) {
    drift_.visits += run.visits;
    if (run.generations == 0) return;
    drift_.visits = 0;
    drift_.confident_then = drift_.confident_now;
  }
  void AddConfident(int pairs) { drift_.confident_now += pairs; }

  [[nodiscard]] bool IsDue(const AlignReport& run) const {
    constexpr std::uint64_t kMostInARun = 12;
    if (run.generations >= kMostInARun) return false;
    // Where few pairs are confident, one more is a large share, but must not cost a sweep.
    const bool earned = drift_.visits + run.visits >= sources_ / 10;
    return Drifted(drift_.size_then, size_, 0.1) || (earned && BeliefsDrifted(0.03));
  }

  // Whether facts have come or gone since the last generation, if there was one.
  [[nodiscard]] bool graphs_changed() const {
    return drift_.size_then != 0 && drift_.size_then != size_;
  }

  // Whether the last generation was so far off that the candidates it nominated are in doubt.
  [[nodiscard]] bool far_off() const { return BeliefsDrifted(0.1); }

  void Tick() {
    drift_.confident_then = drift_.confident_now;
    drift_.size_then = size_;
  }

  // The encoders cost more than the statistics, so they wait for a larger change.
  [[nodiscard]] bool IsTrainingDue(const store::Encoders& encoders, const AlignReport& run) const {
    constexpr std::uint64_t kMostInARun = 3;
    constexpr double kShare = 0.25;
    if (run.trainings == kMostInARun) return false;
    const auto moved =
        static_cast<std::uint64_t>(std::abs(drift_.confident_now - encoders.confident_then));
    return encoders.number == 0 || Drifted(encoders.size_then, size_, kShare) ||
           4 * (name_vector_writes_ - encoders.name_vector_writes_then) > name_vectors_ ||
           (moved > sources_ / 50 &&
            Drifted(encoders.confident_then, drift_.confident_now, kShare));
  }

  void Stamp(store::Encoders& encoders, std::uint64_t number) const {
    encoders.number = number;
    encoders.size_then = size_;
    encoders.name_vector_writes_then = name_vector_writes_;
    encoders.confident_then = drift_.confident_now;
  }

 private:
  template <typename Count>
  static bool Drifted(Count then, Count now, double share) {
    const auto [fewer, more] = std::minmax(then, now);
    return static_cast<double>(more - fewer) > share * static_cast<double>(more);
  }
  [[nodiscard]] bool BeliefsDrifted(double share) const {
    return Drifted(drift_.confident_then, drift_.confident_now, share);
  }

  store::Drift drift_;
  std::uint64_t sources_ = 0;
  std::uint64_t size_ = 0;
  std::uint64_t name_vectors_ = 0;
  std::uint64_t name_vector_writes_ = 0;
};

}  // namespace hydrastore::align
