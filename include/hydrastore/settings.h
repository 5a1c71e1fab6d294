#pragma once

#include <optional>

namespace hydrastore {

// How one graph is linked to the reference. The store keeps these, so that every query agrees.
struct Settings {
  bool operator==(const Settings&) const = default;

  // The least that an inferred link needs to be accepted, above 0 and up to 1. By default that is
  // "more likely than not", with a margin that keeps rounding from deciding a tie.
  double min_confidence = 0.51;
  bool same_ids = false;  // Equal IDs are the same entity, as equal absolute IRIs always are.
};

// What is left out stays as it is.
struct SettingsChange {
  std::optional<double> min_confidence{};
  std::optional<bool> same_ids{};
};

}  // namespace hydrastore
