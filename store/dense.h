#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "store/items.h"
#include "store/key.h"

// What the dense stages keep, each in a column family of its own.
namespace hydrastore::store {

// A vector as bytes, each of which stands for `scale` times its value.
template <std::size_t size>
struct Quantised {
  [[nodiscard]] bool empty() const { return scale == 0; }
  bool operator==(const Quantised&) const = default;

  std::array<std::int8_t, size> values{};
  float scale = 0;
};

inline constexpr std::size_t kWalkSize = 64;
inline constexpr std::size_t kVectorSize = 128;
using WalkVector = Quantised<kWalkSize>;
using Vector = Quantised<kVectorSize>;  // Of length 1, or empty.

// What was trained for a pair of graphs. It stands still until the next training is due.
struct Encoders {
  std::uint64_t number = 0;  // 0 until the first training.
  std::uint64_t size_then = 0;
  std::uint64_t name_vector_writes_then = 0;
  std::int64_t confident_then = 0;
  std::vector<float> parameters;
  std::vector<float> whitening;                  // Of given name vectors: their mean, and a matrix.
  std::array<std::vector<WalkVector>, 2> roles;  // By side and role.
  std::array<std::vector<Vector>, 2> landmarks;  // By side: a sample of its entities.
};

struct Encoding {
  bool operator==(const Encoding&) const = default;

  WalkVector walk;  // What it adds to each neighbour's structure.
  Vector vector;    // All its views, integrated.
};

enum class Mask : std::uint32_t { kNone, kTime, kRelations };
inline constexpr std::array kMasks = {Mask::kNone, Mask::kTime, Mask::kRelations};

// A hash of a vector, by which the bank knows it. 0 is for the empty vector.
using Fingerprint = std::uint64_t;
Fingerprint FingerprintOf(const Vector& vector);

// A target, as far as a source has the same dates, or the same relations.
struct Projection {
  bool operator==(const Projection&) const = default;

  EntityId target = kNoEntity;
  Mask mask = Mask::kNone;
  std::vector<std::int64_t> kept{};  // The bits of the target's dates, or its roles, in order.
  Fingerprint entry = 0;
};

// A target, or a projection of it, in one of a source's layers.
struct Member {
  bool operator==(const Member&) const = default;

  EntityId target;
  EntityId projector = kNoEntity;  // The source whose projection it is.
  Mask mask = Mask::kNone;
  float similarity = 0;
};

// A source's part of the projection hypergraph.
struct Hyperedge {
  bool operator==(const Hyperedge&) const = default;

  std::vector<Member> nearest;  // By CSLS. A settled source has none.
  std::vector<Projection> projections;
};

struct BankEntry {
  bool operator==(const BankEntry&) const = default;

  Fingerprint fingerprint;
  Mask mask;
  Vector vector;
};

// A source that has a projection of the shelf's target.
struct Projector {
  auto operator<=>(const Projector&) const = default;

  EntityId source;
  Mask mask;
  Fingerprint entry;
};

// One target's part of the bank: each distinct vector once, and who needs it.
struct Shelf {
  bool operator==(const Shelf&) const = default;

  std::vector<BankEntry> entries;     // By fingerprint.
  std::vector<Projector> projectors;  // In order.
};

const BankEntry* FindEntry(const Shelf& shelf, Fingerprint fingerprint);  // Or null.

inline constexpr std::size_t kLayerCount = 3;

// By side: the facts of a pair's two entities with dates that they borrow from each other.
using Inferred = std::array<std::vector<Edge>, 2>;

// What the reasoner made of a source.
struct Fusion {
  bool operator==(const Fusion&) const = default;

  EntityId leader = kNoEntity;      // Its best candidate at the time.
  bool settled = false;             // If so, there was nothing to select.
  std::vector<Member> retrieved{};  // L2.
  std::array<EntityId, kLayerCount> selected{kNoEntity, kNoEntity, kNoEntity};
  EntityId fused = kNoEntity;
  Inferred inferred{};
};

inline Key EncodersKey(GraphPair pair) { return Key(Family::kVectors, pair, 'm'); }
inline Key EncodingsKey(GraphPair pair, Side side) {
  return Key(Family::kVectors, pair, 'e', side);
}
inline Key HyperedgesKey(GraphPair pair) { return Key(Family::kProjections, pair); }
inline Key ShelvesKey(GraphPair pair) { return Key(Family::kBank, pair); }
inline Key FusionsKey(GraphPair pair) { return Key(Family::kFusion, pair); }

// A value that is as it was made needs no record, and gives an empty one.
std::string EncodeRecord(const Encoders& encoders);
std::string EncodeRecord(const Encoding& encoding);
std::string EncodeRecord(const Hyperedge& hyperedge);
std::string EncodeRecord(const Shelf& shelf);
std::string EncodeRecord(const Fusion& fusion);

// Each fills a value that is as it was made.
void DecodeRecord(const std::string& record, Encoders& encoders);
void DecodeRecord(const std::string& record, Encoding& encoding);
void DecodeRecord(const std::string& record, Hyperedge& hyperedge);
void DecodeRecord(const std::string& record, Shelf& shelf);
void DecodeRecord(const std::string& record, Fusion& fusion);

}  // namespace hydrastore::store
