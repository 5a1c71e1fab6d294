#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "store/opinions.h"

// What models have said, on its way into the store.
namespace hydrastore::llm {

using Replies = std::vector<std::pair<std::uint64_t, store::ModelReply>>;  // By hash of the prompt.

struct Verdicts {
  store::GraphId graph = 0;
  store::Trust trust{};
  std::vector<std::pair<store::EntityId, store::Opinion>> opinions{};
  Replies replies{};
  ModelUsage spent{};
};

struct EmbeddedName {
  store::EntityId entity = store::kNoEntity;
  std::string text{};
  std::vector<float> vector{};
};

struct EmbeddedNames {
  store::GraphId graph = 0;
  std::vector<EmbeddedName> names{};
  ModelUsage spent{};
};

}  // namespace hydrastore::llm
