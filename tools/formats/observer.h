#pragma once

#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "hydrastore/result.h"
#include "tools/formats/message.h"

namespace hydrastore::formats {

struct Position {
  [[nodiscard]] std::string Text() const {
    return line == 0 ? std::string(file) : Cat(file, ':', line);
  }

  std::string_view file;
  std::uint64_t line = 0;
};

// A row of a table, or a statement of RDF, that cannot be used.
struct BadRow {
  [[nodiscard]] std::string Message() const { return Cat(position.Text(), ": ", cause); }

  Position position;
  std::string cause;
  std::string_view text;
  // The lines that a file of such rows must start with: the header, or the prefixes so far.
  std::string_view preamble;
};

// What a reader has to tell along the way.
struct Observer {
  // Now and then, with the number of rows read since the last call.
  std::function<void(std::uint64_t rows)> on_rows = [](std::uint64_t) {};
  // For a part of the file that is left unused.
  std::function<void(const std::string& message)> on_warning = [](const std::string&) {};
  // If this returns, the reader goes on with the next row.
  std::function<void(const BadRow& row)> on_bad_row = [](const BadRow& row) {
    throw std::runtime_error(row.Message());
  };
};

// Is silent, for a look ahead: the reading itself tells what is wrong.
inline const Observer kUnobserved{.on_bad_row = [](const BadRow&) {}};

// Whatever handles a row throws this to make it a BadRow.
class RowError : public std::runtime_error {
 public:
  template <typename... Parts>
  explicit RowError(const Parts&... cause) : runtime_error(Cat(cause...)) {}
};

// A refusal is the row's fault. Any other error, such as a full disk, ends the reading.
template <typename T>
void CheckRow(const Result<T>& result) {
  if (result.ok()) return;
  if (result.error().code == ErrorCode::kInvalidArgument) throw RowError(result.error().message);
  throw std::runtime_error(result.error().message);
}

// Tells `observer` of a bad row, naming the charset as the cause where it is.
void Reject(const Observer& observer, BadRow row);

// Counts the rows that one warning will cover.
class Tally {
 public:
  void Add(const Position& position) {
    if (count_++ == 0) first_ = position.Text();
  }
  void Warn(std::string_view what, const Observer& observer) const {
    if (count_ > 0) observer.on_warning(Cat(first_, ": ", what, ", ", count_, " in all"));
  }

 private:
  std::uint64_t count_ = 0;
  std::string first_;
};

inline constexpr std::uint64_t kRowsPerReport = 50'000;

}  // namespace hydrastore::formats
