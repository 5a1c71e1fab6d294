#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "hydrastore/judgement.h"
#include "store/types.h"

// What the store's lists hold. Each item has the layout of its namesake in records.fbs, so a list
// is copied in one piece, and the engine needs no FlatBuffers header.
namespace hydrastore::store {

// A fact, as one of its ends sees it.
struct Edge {
  EntityId neighbour;
  Role role;
  Date start;
  Date end;

  auto operator<=>(const Edge&) const = default;
};

// An entity that has a token. The count lets a token outlive one of the facts that gave it.
struct Posting {
  EntityId entity;
  std::int32_t count;
};

enum class Ruling : std::uint16_t { kNone, kSame, kDifferent, kAlone };

struct Judged {
  EntityId other = kNoEntity;  // kNoEntity for kAlone.
  Ruling ruling = Ruling::kNone;
  Basis basis = Basis::kGiven;
  std::int64_t time = 0;
  std::uint64_t author = 0;  // The hash of the name.
};

// An entry of the work queue.
struct Change {
  // For a change that no number of facts outweighs: a name, a judgement, unfinished work.
  static constexpr std::uint16_t kInFull = 0xFFFF;

  EntityId entity;  // kNoEntity where only the minimum confidence has changed.
  Side side = kSource;
  std::uint8_t retracts = 0;  // 1 if some of the facts were taken away.
  std::uint16_t facts = kInFull;
};

// An entry of the change feed.
struct Event {
  GraphId graph;  // Of the source.
  EntityId source;
  EntityId target;
  float confidence;
  std::uint32_t linked;
};

struct Guess {
  EntityId other = kNoEntity;
  float probability = 0;
};

// What its neighbours see of an entity's alignment, and what it has seen of theirs.
struct Standing {
  std::array<Guess, 4> guesses{};  // The likeliest counterparts, best first.
  float matched = 0;               // The probability that it has a counterpart.
  float reach = 0;                 // The expected number of matched neighbours.
  float exposure = 0;              // Log probability that a counterpart shares none of those.
  float pressure = 0;              // How much has changed around it since it was last weighed.
  std::uint32_t degree = 0;
  std::uint16_t pinned = 0;  // 1 if its counterpart is given, not inferred.
  std::uint16_t alone = 0;   // 1 if a person said that it has none.
  // The run in which a target was last written to, or a source last weighed.
  std::uint32_t stamp = 0;
  float log_odds = 0;  // Of a source's best candidate, roughly.
};

// A target that a source may be.
struct Candidate {
  EntityId target;
  float log_odds;     // From the evidence alone, against "no match".
  float claim;        // The odds once the source's other candidates have had their share.
  float probability;  // Once the target's other claimants have had theirs too.
};

// The reverse index of candidates.
struct Claim {
  EntityId source;
  float odds;
};

// A published match.
struct Answer {
  bool operator==(const Answer&) const = default;

  EntityId other;
  float confidence;
  std::uint16_t accepted;
  std::uint16_t judged;
};

// A cell of a sparse table over the roles of two graphs.
struct RolePair {
  Role source;
  Role target;
  float value;
};

// `total` is the length of the whole list, where this is its last page.
template <typename Item>
std::string EncodeItems(std::span<const Item> items, std::uint64_t total = 0);

// Verifies the record, appends its items to `items`, and returns its `total`.
template <typename Item>
std::uint64_t DecodeItems(const std::string& record, std::vector<Item>& items);

// The same for a list that is one record, or none if it is empty.
template <typename Item>
std::string EncodeRecord(const std::vector<Item>& items) {
  return items.empty() ? std::string() : EncodeItems<Item>(items);
}
template <typename Item>
void DecodeRecord(const std::string& record, std::vector<Item>& items) {
  DecodeItems(record, items);
}

}  // namespace hydrastore::store
