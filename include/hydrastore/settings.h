#pragma once

#include <optional>

namespace hydrastore {

// How one graph is linked to the reference. The store keeps these, so that every query agrees.
struct Settings {
  bool operator==(const Settings&) const = default;

  // The least that an inferred link needs to be accepted, above 0 and up to 1. The default asks for
  // more than even odds, as a wrong merge costs more than a missed link.
  double min_confidence = 0.62;
  bool same_ids = false;  // Equal IDs are the same entity, as equal absolute IRIs always are.
};

// What is left out stays as it is.
struct SettingsChange {
  std::optional<double> min_confidence{};
  std::optional<bool> same_ids{};
};

}  // namespace hydrastore
