#pragma once

#include <cstddef>
#include <cstdint>

#include "hydrastore/explanation.h"

// What a person needs to check an alignment, and to mend it.
namespace hydrastore {

// An entity without an accepted link.
struct Unmatched {
  enum class Reason : std::uint8_t {
    kNoCandidate,  // Nothing in the other graph has a neighbour, a date or a name in common.
    kTooWeak,      // Its best candidate is short of the minimum confidence.
    kLost,         // Its best candidate would do, but is linked to `winner`.
    kJudgedAlone,  // A person said that it has no counterpart.
  };

  Named entity;
  Reason reason = Reason::kNoCandidate;
  Named candidate{};
  double confidence = 0;  // In `candidate`.
  Named winner{};         // Of the entity's own graph.
};

struct ReviewOptions {
  std::size_t limit = 20;
  // An even draw from the links that were inferred and accepted, rather than the pairs in doubt.
  bool sample = false;
};

// A pair for a person to judge.
struct Question {
  enum class Kind : std::uint8_t {
    kDoubtful,      // The evidence is about even.
    kDoubtfulSeed,  // It was given as the same, but the evidence is against it.
    kSample,
  };

  // For the Judgement that answers it.
  [[nodiscard]] Basis basis() const {
    return kind == Kind::kSample ? Basis::kSample : Basis::kReview;
  }

  Kind kind = Kind::kDoubtful;
  Explanation evidence;
};

// What two graphs offer to align by. All are shares, of a sample of each one's entities.
struct Prospects {
  struct Graph {
    double named = 0;
    double dated = 0;
  };

  Graph source;
  Graph target;
  // Of the smaller graph: those whose ID the other has too, unless it is an IRI and so linked.
  double equal_ids = 0;
  double equal_ids_linked_otherwise = 0;  // Those of them that the evidence links to another.
};

}  // namespace hydrastore
