#pragma once

#include <utility>

#include "hydrastore/result.h"

namespace hydrastore::cli {

// A command ends at its first error, which main reports.
template <typename T>
T OrThrow(Result<T>&& result) {
  return std::move(result).value();
}

}  // namespace hydrastore::cli
