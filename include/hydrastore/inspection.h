#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "hydrastore/explanation.h"

// What the stages hold. docs/method.md explains the words.
namespace hydrastore {

enum class MaskKind : std::uint8_t { kNone, kTime, kRelations };

struct NamedVector {
  std::string name;  // "walk", a view such as "structure" or "year", or "integrated".
  std::vector<float> values;
};

// A target, masked to a source's dates or relations.
struct ProjectionInfo {
  Named source;
  Named target;
  MaskKind mask = MaskKind::kTime;
  std::vector<std::string> kept;  // Dates, or relations. "^" marks one that points to the target.
  std::uint64_t entry = 0;        // Its fingerprint in the bank; 0 if nothing is left to encode.
};

struct BankEntryInfo {
  std::uint64_t fingerprint = 0;
  Named target;
  MaskKind mask = MaskKind::kNone;  // kNone for the whole target.
  std::vector<float> vector;
};

struct LayerMember {
  Named target;
  MaskKind mask = MaskKind::kNone;
  std::optional<Named> projector;    // The source whose projection it is.
  std::optional<double> similarity;  // CSLS in L1, where the vectors found it, and cosine in L2.
};

struct Layer {
  std::vector<LayerMember> members;
  std::optional<Named> selected;
};

// One entity in the alignment of one graph against the reference.
struct EntityInspection {
  std::string graph;
  Named entity;
  std::string other_graph;
  bool is_source = false;  // Or else a target, which has no layers and no fusion.
  bool settled = false;

  std::vector<NamedVector> vectors;
  std::vector<ProjectionInfo> projections;  // Those that a source made, or that are of a target.
  std::vector<BankEntryInfo> bank_entries;  // Of those, and of the whole target.

  std::array<Layer, 3> layers;
  std::vector<Named> conflict;  // The layers' choices, where they differ.
  std::optional<Named> fused;
  std::vector<NamedFact> inferred;  // Of the source and of `fused`, were they the same.
};

struct RelationCorrespondence {
  std::string source;
  std::string target;
  bool inverse = false;     // One's head is the other's tail.
  std::uint64_t links = 0;  // Between confident pairs, that have both.
  double strength = 0;      // From 0 to 1.
};

struct PairInspection {
  std::string source_graph;
  std::string target_graph;
  std::uint64_t generation = 0;                   // Of the statistics.
  std::uint64_t training = 0;                     // Of the encoders.
  std::vector<RelationCorrespondence> relations;  // The strongest first.
};

struct FamilySize {
  std::string name;
  std::uint64_t bytes = 0;  // On disk and, for recent writes, in memory.
  std::uint64_t keys = 0;   // With those that are outdated, and not compacted away yet.
};

struct StoreInspection {
  std::vector<PairInspection> pairs;
  std::vector<FamilySize> families;
  std::uint64_t cached_bytes = 0;  // Of the blocks and records that this Database keeps in memory.
};

}  // namespace hydrastore
