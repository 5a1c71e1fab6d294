#pragma once

#include "tests/support/test_database.h"

namespace hydrastore::test {

// Two views of one invented world of people and institutions, without names. They differ in their
// IDs, their relations, the facts that they know and the precision of their dates.
struct GeneratedPair {
  GeneratedPair(int people, unsigned seed);

  // Loads the graphs "target" and "source", and aligns them unless told otherwise.
  void LoadInto(TestDatabase& database, WriteOptions options = kNow) const;

  // The share of `links` that are true, and of the true links that are in `links`.
  [[nodiscard]] double Precision(const Links& links) const;
  [[nodiscard]] double Recall(const Links& links) const;

  Rows source;
  Rows target;
  Links truth;
};

}  // namespace hydrastore::test
