#pragma once

#include <optional>
#include <span>
#include <vector>

#include "align/memory/dense_memory.h"
#include "align/memory/node.h"

namespace hydrastore::align {

// A target on offer, whole or as trimmed.
struct Option {
  Member member;
  std::optional<Node> trimmed{};
};

inline std::vector<Option> Whole(std::span<const EntityId> targets) {
  std::vector<Option> options;
  options.reserve(targets.size());
  for (const EntityId target : targets) options.push_back({{target}});
  return options;
}

// The four operations of fusion, for one source at a time. Each thread has its own reasoner.
class Reasoner {
 public:
  Reasoner() = default;
  Reasoner(const Reasoner&) = delete;
  Reasoner& operator=(const Reasoner&) = delete;
  virtual ~Reasoner() = default;

  virtual void Focus(EntityId source) = 0;

  // The facts of the source and of the target, with the dates that each could borrow from the
  // other if the two were the same.
  virtual store::Inferred Supplement(EntityId target) = 0;

  // The projection's target without the facts that do not bear on the source.
  virtual Node Trim(const Projection& projection, const store::Inferred& inferred) = 0;

  // The best of one layer's options, and the best of the layers' differing choices. Either may
  // answer kNoEntity.
  virtual EntityId Select(std::span<const Option> options) = 0;
  virtual EntityId Resolve(std::span<const EntityId> conflict) = 0;
};

}  // namespace hydrastore::align
