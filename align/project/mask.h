#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "align/memory/dense_memory.h"
#include "align/memory/node.h"
#include "align/statistics.h"

namespace hydrastore::align {

// The facts of a target that its projections are made from: all, or an even sample of a hub's.
std::vector<Fact> FactsToProject(const Node& target);

// The dates and roles of one source, which mask its targets.
class SourceMask {
 public:
  SourceMask(const Node& source, const Statistics& statistics);

  // The facts' dates that the source has too, at the coarser granularity of the two, or their
  // roles that correspond to one of the source's.
  [[nodiscard]] std::vector<std::int64_t> Kept(Mask mask, std::span<const Fact> facts) const;

  // The coarser of `date` and of the source's date that agrees with it; unknown if there is none.
  [[nodiscard]] Date Common(Date date) const;

 private:
  const Node& source_;
  const Statistics& statistics_;
  std::vector<Date> dates_;  // In order.
};

// What a projection leaves of its target's facts. A time mask has no say on undated facts. It
// blanks the dates that it does not keep, and drops a fact that loses them all.
std::vector<Fact> Masked(const Projection& projection, std::vector<Fact> facts);

}  // namespace hydrastore::align
