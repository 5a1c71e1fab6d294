#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "tests/support/generated_pair.h"

namespace hydrastore::test {

// An endless, fixed sequence of writes to two graphs. Each adds some facts and retracts an earlier
// one, and some are large enough to go by table files.
class Script {
 public:
  static std::string Graph(std::size_t step) { return step % 2 == 0 ? "target" : "source"; }
  Result<WriteReport> Apply(Database& database, std::size_t step, WriteOptions options) const;

  // Whether the store holds exactly what the first `steps` writes leave.
  [[nodiscard]] bool IsAfter(Database& database, std::size_t steps) const;

 private:
  [[nodiscard]] Rows Added(std::size_t step) const;
  [[nodiscard]] Rows Retracted(std::size_t step) const;

  GeneratedPair pair_{60, 1};
};

}  // namespace hydrastore::test
