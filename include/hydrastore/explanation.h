#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "hydrastore/interval.h"
#include "hydrastore/judgement.h"

// Why two entities are linked, or are not. Throughout, the source is the entity of the later graph
// and the target that of the reference, whichever was asked about.
namespace hydrastore {

// A literal has an empty ID, and its value for a name.
struct Named {
  std::string id;
  std::string name;
};

// Its dates are as they are compared: 1 January is a bare year.
struct NamedFact {
  Named head;
  std::string relation;
  Named tail;
  Interval when;
  bool inferred = false;  // A date of it is borrowed from the other graph.
};

struct EvidenceTerm {
  std::string name;     // As in docs/method.md.
  std::string meaning;  // For a person.
  double log_odds = 0;  // What it adds, or takes away.
};

// A neighbour of the source, and one of the target, that are believed to be the same.
struct SharedNeighbour {
  Named source;
  Named target;
  double belief = 0;  // Less what it owes to the pair itself.
  double weight = 0;  // The log likelihood ratio that goes into the terms on shared links.
  std::vector<NamedFact> source_facts;
  std::vector<NamedFact> target_facts;
};

// A fact of one of the two whose far end has a counterpart, with which the other has no fact.
struct MissingLink {
  std::string graph;
  NamedFact fact;
  double weight = 0;  // Below 0. It goes into the terms on missing links.
};

// The closest of the two entities' aliases, as they are compared.
struct NameMatch {
  std::string source;
  std::string target;
  double likeness = 0;  // From 0 to 1.
};

struct Rival {
  Named entity;
  double log_odds = 0;  // Of its pair, from the evidence alone. Infinite if that is given.
  double confidence = 0;
  bool accepted = false;
};

enum class Outcome : std::uint8_t {
  kAccepted,
  kJudgedSame,
  kSameId,  // An absolute IRI or, by Settings::same_ids, any ID.
  kJudgedDifferent,
  kJudgedAlone,   // One of the two has no counterpart.
  kTooWeak,       // "No match" is likelier, even without rivals.
  kBelowMinimum,  // It is likelier than not, but short of Settings::min_confidence.
  kTargetTaken,   // By the first of `rival_sources`.
  kSourceTaken,   // By the first of `rival_targets`.
  kUndecided,     // Rivals leave it no more than an even chance.
  kNotNominated,  // The engine has not kept the pair among its candidates.
  kNoCandidate,   // There is no pair to explain, and only one of the two entities is filled in.
};

struct Explanation {
  // Each list holds at most this many, the weightiest first.
  static constexpr std::size_t kMaxListed = 12;

  std::string source_graph;
  std::string target_graph;
  Named source;
  Named target;

  Outcome outcome = Outcome::kNoCandidate;
  std::vector<StoredJudgement> judgements;  // Of the pair, or that one of the two is alone.
  double confidence = 0;                    // As published. 0 for a pair that is not a candidate.

  // The terms are measured now, and add up to `log_odds` against "no match". The engine lets small
  // changes around a pair pass, so what it weighed last can differ a little.
  double log_odds = 0;
  std::optional<double> log_odds_when_weighed;
  std::vector<EvidenceTerm> terms;

  std::size_t shared_count = 0;
  std::vector<SharedNeighbour> shared;
  std::size_t missing_count = 0;
  std::vector<MissingLink> missing;
  std::vector<Interval> source_timeline;  // Distinct and in order; of a hub, an even sample.
  std::vector<Interval> target_timeline;
  std::vector<TimePoint> shared_dates;  // The first few, at the coarser precision of the two.
  std::optional<NameMatch> names;
  std::optional<double> name_vector_cosine;  // After whitening.

  std::vector<Rival> rival_targets;  // The source's other candidates.
  std::vector<Rival> rival_sources;  // The target's other claimants.
};

}  // namespace hydrastore
