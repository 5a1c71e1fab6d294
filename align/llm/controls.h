#pragma once

#include <cstddef>
#include <vector>

#include "align/world.h"

namespace hydrastore::llm {

inline constexpr std::size_t kControls = 32;

// A link that is known, and the two targets that would be taken for it next.
struct Control {
  align::EntityId source;
  align::EntityId target;
  std::vector<align::EntityId> decoys;
};

// Up to kControls, from judged links or, where those are too few, from nearly certain ones too.
// They are those on which names mislead most, the hardest first: doubtful sources are like them.
std::vector<Control> ChooseControls(const align::World& world, const store::View& view);

}  // namespace hydrastore::llm
