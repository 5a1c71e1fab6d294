#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "align/agenda.h"
#include "align/appraiser.h"
#include "align/batcher.h"
#include "align/fuse/competition.h"
#include "align/fuse/feedback.h"

namespace hydrastore::align {

// Visits the entities on the agenda: weighs their candidates, lets them compete, and shows the
// outcome to their neighbours, who may be on the agenda for the next round.
class Rounds {
 public:
  using Announce = std::function<void(std::uint64_t done, std::uint64_t total)>;

  // The work is counted in `report`.
  Rounds(World& world, Agenda& agenda, Batcher& batcher, Feedback& feedback,
         const GenerationClock& clock, AlignReport& report, Announce announce);

  // Given links go first, since the statistics and every other belief build on them.
  void PinGivenLinks();
  void Next();

  // In the next round, each source that is visited and in doubt looks for new targets.
  void SearchAgain() { search_again_ = true; }

 private:
  void VisitTargets(Batch targets);
  void VisitSources(Batch sources);
  void Settle();
  void RevisitOutdated(Batch sources);

  World& world_;
  Agenda& agenda_;
  Batcher& batcher_;
  WorkerPool& pool_;
  Feedback& feedback_;
  const GenerationClock& clock_;
  AlignReport& report_;
  Announce announce_;
  std::vector<Appraiser> appraisers_;  // By worker.
  Competition competition_;
  bool search_again_ = false;
};

}  // namespace hydrastore::align
