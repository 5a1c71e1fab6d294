#pragma once

#include <stdexcept>
#include <string>

#include "hydrastore/result.h"

namespace hydrastore::store {

// How everything below the public API fails. The API turns it into a Result.
class Failure : public std::runtime_error {
 public:
  Failure(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}
  [[nodiscard]] ErrorCode code() const { return code_; }

 private:
  ErrorCode code_;
};

[[noreturn]] inline void ThrowCancelled() {
  throw Failure(ErrorCode::kCancelled, "the call was cancelled; its work stays queued");
}

}  // namespace hydrastore::store
