#pragma once

#include <cstdint>
#include <string>

namespace hydrastore {

// An event of the change feed: a link to the reference was accepted, or ceased to be. Of the events
// that are published together, those that unlink come first.
struct LinkChange {
  std::uint64_t seq = 0;  // Counted from 1, without gaps.
  bool linked = false;
  std::string source_graph;
  std::string source;
  std::string target_graph;  // The reference.
  std::string target;
  double confidence = 0;  // At that moment. That it moves later is no event.
};

}  // namespace hydrastore
