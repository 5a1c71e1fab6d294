#pragma once

#include <stdexcept>
#include <type_traits>
#include <utility>

#include "hydrastore/result.h"

namespace hydrastore::cli {

// A command ends at its first error, which main reports.
template <typename T>
T OrThrow(Result<T>&& result) {
  if (!result.ok()) throw std::runtime_error(result.error().message);
  if constexpr (!std::is_void_v<T>) return std::move(result).value();
}

}  // namespace hydrastore::cli
