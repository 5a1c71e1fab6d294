#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "hydrastore/interval.h"
#include "hydrastore/result.h"

namespace hydrastore {

namespace store {
class Draft;
}

// IDs, relations, names and literals are UTF-8 of at most this many bytes, and not empty. IDs
// hold no tab, line break or NUL, so that every export can give them back as they are.
inline constexpr std::size_t kMaxTextBytes = 65'536;

inline constexpr std::size_t kMaxNameVectorSize = 8192;

// Says what is wrong with `id` as an entity's ID or a graph's name, if anything.
Result<> CheckId(std::string_view id);

enum class TailKind : std::uint8_t { kEntity, kLiteral };

struct Fact {
  std::string_view head;
  std::string_view relation;
  std::string_view tail;
  Interval when{};
  TailKind tail_kind = TailKind::kEntity;
};

// Facts and names for one graph, which Database::Apply commits together or not at all.
//
// A Write needs no Database until then, and may be of any size: its distinct IDs, names and
// name vectors stay in memory, and its facts spill to the system's temporary folder. Text is
// copied. A call that refuses its arguments adds nothing. One thread uses a Write at a time.
class Write {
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

 private:
  friend class Database;
  store::Draft& draft();  // Made on first use, so a Write that was moved from is empty.
  std::unique_ptr<store::Draft> draft_;
};

// What a write changed. What the graph already had is not counted as added.
struct WriteReport {
  std::uint64_t facts_added = 0;
  std::uint64_t facts_repeated = 0;
  std::uint64_t names_added = 0;
  std::uint64_t name_vectors_set = 0;
  std::uint64_t entities_added = 0;
  std::uint64_t reversed_intervals = 0;  // Added facts that end before they start. They are kept.
};

enum class Verdict : std::uint8_t { kSame, kDifferent, kForget };

// A person's word on a pair. It overrules the engine and any earlier judgement of that pair.
struct Judgement {
  std::string_view source;
  std::string_view target;
  Verdict verdict = Verdict::kSame;
};

}  // namespace hydrastore
