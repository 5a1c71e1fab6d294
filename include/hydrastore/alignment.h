#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace hydrastore {

// The engine keeps this many candidates for an entity in each other graph.
inline constexpr std::size_t kMaxCandidates = 10;

// An entity of another graph that is, or may be, the same.
struct Match {
  std::string graph;
  std::string id;
  std::string name;       // Empty where the entity is known by a code alone.
  double confidence = 0;  // The probability that the two are the same; 1 if a person said so.
  bool accepted = false;
  bool judged = false;  // A person said "same".
};

struct Alignment {
  std::string graph;
  std::string id;
  std::string name;
  std::vector<Match> matches;  // Graph by graph, the best first. Empty means "no match".
};

struct GraphStatus {
  std::string name;
  std::uint64_t entities = 0;
  std::uint64_t facts = 0;
};

struct Status {
  std::uint64_t queued = 0;         // Changes to entities that the answers do not reflect yet.
  std::vector<GraphStatus> graphs;  // In order of creation: the first is the reference.
};

// How far the alignment of one graph has come. Each round revisits the entities still in doubt.
struct Progress {
  std::string graph;
  std::uint32_t round = 0;
  std::uint64_t done = 0;  // Of this round's entities.
  std::uint64_t total = 0;
};

// The work that one call did.
struct AlignReport {
  std::uint64_t rounds = 0;
  std::uint64_t visits = 0;         // Times that an entity's candidates were weighed.
  std::uint64_t entities_read = 0;  // Times that an entity's facts were read from the store.
  std::uint64_t generations = 0;    // Times that the statistics were counted afresh.
};

}  // namespace hydrastore
