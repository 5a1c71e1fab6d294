#pragma once

#include <exception>
#include <type_traits>

#include "hydrastore/result.h"
#include "store/failure.h"

namespace hydrastore::api {

// Runs `body` at the edge of the library, where failures become values.
template <typename Body>
Result<std::invoke_result_t<Body>> Guard(Body body) {
  try {
    if constexpr (std::is_void_v<std::invoke_result_t<Body>>) {
      body();
      return {};
    } else {
      return body();
    }
  } catch (const store::Failure& failure) {
    return Error{failure.code(), failure.what()};
  } catch (const std::exception& failure) {
    return Error{ErrorCode::kSystem, failure.what()};
  }
}

}  // namespace hydrastore::api
