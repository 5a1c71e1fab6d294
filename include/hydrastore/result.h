#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <variant>

namespace hydrastore {

enum class ErrorCode : std::uint8_t {
  kInvalidArgument,
  kNoSuchGraph,
  kNoSuchEntity,
  kNotAStore,
  kNewerFormat,
  kBusy,        // Another process, or another Database, holds the store for writing.
  kNeedsForce,  // See WriteOptions::force.
  kDamaged,
  kSystem,  // The disk is full, a permission is missing, memory ran out.
  kCancelled,
};

struct Error {
  ErrorCode code;
  std::string message;  // For a person: the cause and, where there is one, the mend.
};

// A value or an Error. Asking for the one that is not there throws.
template <typename T = void>
class [[nodiscard]] Result {
 public:
  Result(T value) : state_(std::move(value)) {}
  Result(Error error) : state_(std::move(error)) {}

  [[nodiscard]] bool ok() const { return state_.index() == 0; }
  [[nodiscard]] const Error& error() const { return std::get<Error>(state_); }
  [[nodiscard]] T& value() & { return std::get<T>(state_); }
  [[nodiscard]] const T& value() const& { return std::get<T>(state_); }
  T value() && { return std::get<T>(std::move(state_)); }

 private:
  std::variant<T, Error> state_;
};

template <>
class [[nodiscard]] Result<void> {
 public:
  Result() = default;
  Result(Error error) : state_(std::move(error)) {}

  [[nodiscard]] bool ok() const { return state_.index() == 0; }
  [[nodiscard]] const Error& error() const { return std::get<Error>(state_); }
  void value() const { static_cast<void>(std::get<std::monostate>(state_)); }

 private:
  std::variant<std::monostate, Error> state_;
};

}  // namespace hydrastore
