#pragma once

#include "tests/support/test_database.h"

namespace hydrastore::test {

// Three people, known by codes, who held one office in turn: PREFIX1 to PREFIX3, and PREFIX0.
inline Rows Keepers(const std::string& prefix) {
  const std::string relation = prefix + "Kept";
  return {{prefix + "1", relation, prefix + "0", "1871-04-12", "1880-09-30"},
          {prefix + "2", relation, prefix + "0", "1880-10-02", "1902-06-15"},
          {prefix + "3", relation, prefix + "0", "1902-06-18", "1911-02-07"}};
}

inline const Links kKeeperLinks = {{"s0", "t0"}, {"s1", "t1"}, {"s2", "t2"}, {"s3", "t3"}};

inline void LoadKeepers(TestDatabase& database) {
  database.Add("target", Keepers("t"));
  database.Add("source", Keepers("s"));
}

}  // namespace hydrastore::test
