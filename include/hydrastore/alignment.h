#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "hydrastore/models.h"
#include "hydrastore/settings.h"
#include "hydrastore/stages.h"

namespace hydrastore {

// The engine keeps this many candidates for an entity in each other graph.
inline constexpr std::size_t kMaxCandidates = 10;

// An entity of another graph that is, or may be, the same.
struct Match {
  std::string graph;
  std::string id;
  std::string name;       // Empty where the entity is known by a code alone.
  double confidence = 0;  // The probability that the two are the same, to four decimals.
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
  Settings settings{};  // The reference's are those that a new graph starts with.
  // Of the links that were drawn as a sample, those judged the same and those judged different.
  std::uint64_t sampled_right = 0;
  std::uint64_t sampled_wrong = 0;
};

struct Status {
  std::uint64_t queued = 0;            // Changes to entities that the answers do not reflect yet.
  std::vector<GraphStatus> graphs;     // In order of creation: the first is the reference.
  std::uint64_t searches_waiting = 0;  // Searches of the bank that writes have left for Align.
  Stages stages;
  std::uint64_t last_change = 0;  // The seq of the change feed's last event.
  std::string background_error;   // Why the holder's own thread last failed, until it succeeds.
  ModelUsage llm{};
  ModelUsage embed{};
};

// How far the alignment of one graph has come. Each round revisits the entities still in doubt.
struct Progress {
  std::string graph;
  std::string_view activity;  // Such as "weighing" or "encoding". The text lasts for ever.
  std::uint32_t round = 0;
  std::uint64_t done = 0;   // Of this round's entities.
  std::uint64_t total = 0;  // 0 where the activity is not counted.
};

// The work that one call did.
struct AlignReport {
  AlignReport& operator+=(const AlignReport& other);

  std::uint64_t rounds = 0;
  std::uint64_t visits = 0;         // Times that an entity's candidates were weighed.
  std::uint64_t steps = 0;          // Links and index entries looked at, in those visits.
  std::uint64_t entities_read = 0;  // Times that an entity's facts were read from the store.
  std::uint64_t generations = 0;    // Times that the statistics were counted afresh.
  std::uint64_t trainings = 0;      // Times that the encoders were trained.
  std::uint64_t vectors = 0;        // Entities' vectors that changed.
  std::uint64_t projections = 0;    // Projections that are new or changed.
  std::uint64_t bank_entries = 0;   // Entries that came to the bank, or left it.
  std::uint64_t searches = 0;       // Sources that searched the bank.
  std::uint64_t conflicts = 0;      // Times that a source's layers chose different targets.
};

inline constexpr std::array<std::pair<std::string_view, std::uint64_t AlignReport::*>, 11>
    kAlignCounters = {{
        {"rounds", &AlignReport::rounds},
        {"visits", &AlignReport::visits},
        {"steps", &AlignReport::steps},
        {"entities_read", &AlignReport::entities_read},
        {"generations", &AlignReport::generations},
        {"trainings", &AlignReport::trainings},
        {"vectors", &AlignReport::vectors},
        {"projections", &AlignReport::projections},
        {"bank_entries", &AlignReport::bank_entries},
        {"searches", &AlignReport::searches},
        {"conflicts", &AlignReport::conflicts},
    }};

inline AlignReport& AlignReport::operator+=(const AlignReport& other) {
  for (const auto& [name, counter] : kAlignCounters) this->*counter += other.*counter;
  return *this;
}

}  // namespace hydrastore
