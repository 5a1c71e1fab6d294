#include "hydrastore/json.h"

#include <absl/strings/str_format.h>
#include <absl/time/time.h>

#include <array>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>

namespace hydrastore {

using Json = nlohmann::ordered_json;

// NOLINTBEGIN(readability-identifier-naming): nlohmann finds these by their name.

// An object with the given members of `it`, under their own names.
#define HYDRASTORE_MEMBER(name) json[#name] = it.name;
#define HYDRASTORE_MEMBERS(...) \
  NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(HYDRASTORE_MEMBER, __VA_ARGS__))
#define HYDRASTORE_JSON(Type, ...) \
  static void to_json(Json& json, const Type& it) { HYDRASTORE_MEMBERS(__VA_ARGS__) }

template <typename Value>
static Json OrNull(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

static void to_json(Json& json, const TimePoint& it) {
  json = it.known() ? Json(it.Iso()) : Json();
}
static void to_json(Json& json, MaskKind it) { json = NameOf(it); }

static void to_json(Json& json, Outcome it) {
  constexpr std::array kNames = {"accepted",     "judged_same", "same_id",       "judged_different",
                                 "judged_alone", "too_weak",    "below_minimum", "target_taken",
                                 "source_taken", "undecided",   "not_nominated", "no_candidate"};
  static_assert(kNames.size() == static_cast<std::size_t>(Outcome::kNoCandidate) + 1);
  json = kNames[static_cast<std::size_t>(it)];
}

HYDRASTORE_JSON(Interval, start, end)
HYDRASTORE_JSON(Named, id, name)
HYDRASTORE_JSON(NamedFact, head, relation, tail, when, inferred)
HYDRASTORE_JSON(EvidenceTerm, name, meaning, log_odds)
HYDRASTORE_JSON(SharedNeighbour, source, target, belief, weight, source_facts, target_facts)
HYDRASTORE_JSON(MissingLink, graph, fact, weight)
HYDRASTORE_JSON(NameMatch, source, target, likeness)
HYDRASTORE_JSON(Rival, entity, log_odds, confidence, accepted)

static void to_json(Json& json, Verdict it) { json = NameOf(it); }

static void to_json(Json& json, const StoredJudgement& it) {
  HYDRASTORE_MEMBERS(source, target, verdict, author)
  json["time"] = Timestamp(it.time);
}

static void to_json(Json& json, const Explanation& it) {
  HYDRASTORE_MEMBERS(source_graph, source, target_graph, target, outcome, judgements, confidence,
                     log_odds)
  json["log_odds_when_weighed"] = OrNull(it.log_odds_when_weighed);
  HYDRASTORE_MEMBERS(terms, shared_count, shared, missing_count, missing, source_timeline,
                     target_timeline, shared_dates, rival_targets, rival_sources)
  json["names"] = OrNull(it.names);
  json["name_vector_cosine"] = OrNull(it.name_vector_cosine);
}

HYDRASTORE_JSON(NamedVector, name, values)

// Fingerprints are text, as most readers of JSON would round them.
static void to_json(Json& json, const ProjectionInfo& it) {
  HYDRASTORE_MEMBERS(source, target, mask, kept)
  json["entry"] = Hex(it.entry);
}

static void to_json(Json& json, const BankEntryInfo& it) {
  json["fingerprint"] = Hex(it.fingerprint);
  HYDRASTORE_MEMBERS(target, mask, vector)
}

static void to_json(Json& json, const LayerMember& it) {
  HYDRASTORE_MEMBERS(target, mask)
  json["projector"] = OrNull(it.projector);
  json["similarity"] = OrNull(it.similarity);
}

static void to_json(Json& json, const Layer& it) {
  HYDRASTORE_MEMBERS(members)
  json["selected"] = OrNull(it.selected);
}

static void to_json(Json& json, const EntityInspection& it) {
  HYDRASTORE_MEMBERS(graph, entity, other_graph, is_source, settled, vectors, projections,
                     bank_entries, layers, conflict, inferred)
  json["fused"] = OrNull(it.fused);
}

HYDRASTORE_JSON(RelationCorrespondence, source, target, inverse, links, strength)
HYDRASTORE_JSON(PairInspection, source_graph, target_graph, generation, training, relations)
HYDRASTORE_JSON(FamilySize, name, bytes, keys)
HYDRASTORE_JSON(StoreInspection, pairs, families)

// NOLINTEND(readability-identifier-naming)

std::string ToJson(const Explanation& why) { return Json(why).dump(); }
std::string ToJson(const EntityInspection& seen) { return Json(seen).dump(); }
std::string ToJson(const StoreInspection& seen) { return Json(seen).dump(); }
std::string ToJson(const StoredJudgement& judgement) { return Json(judgement).dump(); }

std::string Timestamp(std::int64_t unix_seconds) {
  return absl::FormatTime("%E4Y-%m-%dT%H:%M:%SZ", absl::FromUnixSeconds(unix_seconds),
                          absl::UTCTimeZone());
}

const char* NameOf(Verdict verdict) {
  constexpr std::array kNames = {"same", "different", "forget", "no_counterpart"};
  return kNames.at(static_cast<std::size_t>(verdict));
}

const char* NameOf(MaskKind mask) {
  if (mask == MaskKind::kNone) return "whole";
  return mask == MaskKind::kTime ? "time" : "relations";
}

std::string Hex(std::uint64_t fingerprint) { return absl::StrFormat("%016x", fingerprint); }

}  // namespace hydrastore
