#pragma once

#include <cstdint>
#include <stdexcept>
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

namespace internal {

// Without exceptions, std::get aborts.
template <typename Value, typename State>
auto& ValueIn(State& state) {
#ifdef __cpp_exceptions
  if (const Error* error = std::get_if<Error>(&state)) throw std::runtime_error(error->message);
#endif
  return std::get<Value>(state);
}

}  // namespace internal

// A value or an Error. Asking for the one that is not there throws: `value` a std::runtime_error
// with the Error's message.
template <typename T = void>
class [[nodiscard]] Result {
 public:
  Result(T value) : state_(std::move(value)) {}
  Result(Error error) : state_(std::move(error)) {}

  [[nodiscard]] bool ok() const { return state_.index() == 0; }
  [[nodiscard]] const Error& error() const { return std::get<Error>(state_); }
  [[nodiscard]] T& value() & { return internal::ValueIn<T>(state_); }
  [[nodiscard]] const T& value() const& { return internal::ValueIn<T>(state_); }
  T value() && { return std::move(internal::ValueIn<T>(state_)); }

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
  void value() const { internal::ValueIn<std::monostate>(state_); }

 private:
  std::variant<std::monostate, Error> state_;
};

}  // namespace hydrastore
