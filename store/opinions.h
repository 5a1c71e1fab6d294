#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "hydrastore/models.h"
#include "store/derived.h"

// What models have said. Replies are kept for ever, and a rebuild derives the rest from them.
namespace hydrastore::store {

// A language model's answer to one prompt.
struct ModelReply {
  std::vector<std::uint32_t> picks;  // Among the options, counted from 0.
  std::uint64_t tokens = 0;
  std::uint32_t failures = 0;  // Above 0, there is no answer yet, after so many tries.
};

// A language model's verdict on a source. One that was offered nothing stands for none.
struct Opinion {
  std::vector<EntityId> offered{};
  std::vector<std::uint64_t> names{};  // For each of those, a hash of its names and the source's.
  EntityId chosen = kNoEntity;
  std::uint64_t model = 0;    // The hash of its name.
  std::uint64_t subject = 0;  // A hash of the names and facts of all these entities.
  std::uint64_t tokens = 0;
};

// How a model did on control questions. Each known link is asked with its target and without.
struct Trust {
  bool operator==(const Trust&) const = default;

  std::string model{};  // Empty until one has been asked.
  std::uint32_t controls = 0;
  std::uint32_t found = 0;   // It picked the target.
  std::uint32_t fooled = 0;  // It picked another in the target's absence.
  std::uint64_t tokens = 0;
};

enum class ModelKind : std::uint8_t { kLlm, kEmbed };

inline Key RepliesKey() { return Key(Family::kFacts, 'p'); }
inline Key OpinionsKey(GraphPair pair) { return BeliefsKey(pair).With('o'); }
inline Key TrustKey(GraphPair pair) { return BeliefsKey(pair).With('t'); }
inline Key UsageKey(ModelKind kind) {
  return Key(Family::kPublished, 'm', static_cast<std::uint8_t>(kind));
}

std::string EncodeRecord(const ModelReply& reply);
std::string EncodeRecord(const Opinion& opinion);
std::string EncodeRecord(const Trust& trust);
std::string EncodeRecord(const ModelUsage& usage);

void DecodeRecord(const std::string& record, ModelReply& reply);
void DecodeRecord(const std::string& record, Opinion& opinion);
void DecodeRecord(const std::string& record, Trust& trust);
void DecodeRecord(const std::string& record, ModelUsage& usage);

template <typename Value>
std::optional<Value> ReadRecord(const View& view, const Key& key) {
  std::string record;
  if (!view.Get(key, record)) return std::nullopt;
  Value value;
  DecodeRecord(record, value);
  return value;
}

inline ModelUsage ReadUsage(const View& view, ModelKind kind) {
  return ReadRecord<ModelUsage>(view, UsageKey(kind)).value_or(ModelUsage());
}

}  // namespace hydrastore::store
