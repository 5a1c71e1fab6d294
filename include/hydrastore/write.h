#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "hydrastore/export.h"
#include "hydrastore/interval.h"
#include "hydrastore/result.h"

namespace hydrastore {

namespace store {
struct Edit;
}

// IDs, relations, names and literals are UTF-8 of at most this many bytes, and not empty. IDs
// hold no tab, line break or NUL, so that every export can give them back as they are.
inline constexpr std::size_t kMaxTextBytes = 65'536;

inline constexpr std::size_t kMaxNameVectorSize = 8192;

// Says what is wrong with `id` as an entity's ID or a graph's name, if anything.
HYDRASTORE_API Result<> CheckId(std::string_view id);

enum class TailKind : std::uint8_t { kEntity, kLiteral };

struct Fact {
  std::string_view head;
  std::string_view relation;
  std::string_view tail;
  Interval when{};
  TailKind tail_kind = TailKind::kEntity;
};

// What a graph consists of.
struct Parts {
  bool operator==(const Parts&) const = default;

  bool facts = false;
  bool names = false;
  bool name_vectors = false;
};

// Changes to one graph, which Database::Apply commits together or not at all. Their order does not
// matter: what a Write both takes away and adds, stays.
//
// A Write needs no Database until then, and may be of any size: its distinct IDs, names and
// name vectors stay in memory, and its facts spill to the system's temporary folder. Text is
// copied. A call that refuses its arguments adds nothing. One thread uses a Write at a time.
class HYDRASTORE_API Write {
 public:
  Write();
  Write(Write&&) noexcept;
  Write& operator=(Write&&) noexcept;
  ~Write();

  // A literal under a label relation (rdfs:label, skos:prefLabel, name...) becomes a name.
  Result<> AddFact(const Fact& fact);

  // Further names of one entity are its aliases.
  Result<> AddName(std::string_view id, std::string_view name);

  // An embedding of the entity's name, which replaces any that it had. All of a store's must come
  // from one model, and so have one length.
  Result<> SetNameVector(std::string_view id, std::span<const float> values);

  // A fact goes only if its dates are the same too. An entity goes with the last of its facts and
  // names, but its judgements stand, for when it comes back.
  Result<> RetractFact(const Fact& fact);
  Result<> RetractName(std::string_view id, std::string_view name);

  // Takes away all its facts, at either end, its names and its judgements.
  Result<> RemoveEntity(std::string_view id);

 private:
  friend class Database;
  store::Edit& edit();  // Made on first use, so a Write that was moved from is empty.
  std::unique_ptr<store::Edit> edit_;
};

// What a write changed. What the graph already had is not counted as added.
struct WriteReport {
  std::uint64_t write = 0;  // Its number in the store, for Database::WaitFor. 0 for a dry run.
  std::uint64_t facts_added = 0;
  std::uint64_t facts_repeated = 0;
  std::uint64_t facts_removed = 0;
  std::uint64_t names_added = 0;
  std::uint64_t names_removed = 0;
  std::uint64_t name_vectors_set = 0;
  std::uint64_t name_vectors_removed = 0;
  std::uint64_t entities_added = 0;
  std::uint64_t entities_removed = 0;
  std::uint64_t entities_left_bare = 0;  // They lost their last fact, and stay for their names.
  std::uint64_t judgements_removed = 0;
  std::uint64_t not_found = 0;           // Facts, names and entities that were not there to take.
  std::uint64_t reversed_intervals = 0;  // Added facts that end before they start. They are kept.
  bool needs_force = false;              // It is a replacement that removes most of the graph.
  bool replayed = false;                 // The store had its token already, so it changed nothing.
};

}  // namespace hydrastore
