#pragma once

#include <exception>
#include <type_traits>

#include "align/engine.h"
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
  } catch (const align::Cancelled&) {
    throw;  // No failure: a guest's request must stay for the next holder.
  } catch (...) {
    if (!std::current_exception()) throw;  // Not of C++: glibc is ending the thread.
    return Error{ErrorCode::kSystem, "a callback threw an exception"};
  }
}

}  // namespace hydrastore::api
