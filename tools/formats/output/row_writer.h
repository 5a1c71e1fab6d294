#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace hydrastore::formats {

enum class RowFormat : std::uint8_t {
  kTsv,        // Without quotes. Tabs and line breaks become spaces.
  kQuotedTsv,  // With quotes where they are needed.
  kCsv,        // The same, and text is guarded against becoming a formula.
  kJsonLines,
};

using TextSink = std::function<void(std::string_view text)>;

// Writes a table that TableReader reads back.
class RowWriter {
 public:
  using Value = std::variant<std::string_view, std::uint64_t, double, bool>;  // To four decimals.

  RowWriter(RowFormat format, std::vector<std::string> columns, TextSink sink);

  // One value for each column. The header waits for the first row, so that a query that fails
  // prints nothing.
  void Write(std::span<const Value> row);
  void Write(std::initializer_list<Value> row) { Write({row.begin(), row.end()}); }

  // Writes the header if no row has.
  void Finish();

  // How many texts TSV could not hold as they were.
  [[nodiscard]] std::uint64_t altered() const { return altered_; }

 private:
  void Append(std::string_view text);
  void Append(std::uint64_t number) { line_ += std::to_string(number); }
  void Append(double number);
  void Append(bool truth) { line_ += truth ? "true" : "false"; }

  RowFormat format_;
  std::vector<std::string> columns_;
  TextSink sink_;
  bool needs_header_;
  std::string line_;
  std::uint64_t altered_ = 0;
};

}  // namespace hydrastore::formats
