#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "tools/formats/document.h"

namespace hydrastore::formats {

inline constexpr std::size_t kMaxStatementBytes = std::size_t{16} << 20U;
inline constexpr int kMaxNesting = 100;

struct Statement {
  Position position;
  std::string text;
  // If it starts with a triple in << >>, the offset of the >>. Otherwise 0.
  std::size_t quote_end = 0;
  std::string_view flaw;  // Why it must not be given to the parser, if there is a reason.
};

// Cuts RDF into runs of lines that end a statement. The parser then gets one at a time, so that a
// bad one spoils no other, and none can exhaust its stack or the memory.
class StatementReader {
 public:
  explicit StatementReader(const Document& document)
      : lines_(document.input), by_line_(document.syntax != Syntax::kTurtle) {}

  bool Next(Statement& statement);

 private:
  // Scans the text from `at` on, and returns its last character outside a comment, or 0.
  char Scan(Statement& statement, std::size_t at);
  std::size_t SkipString(std::string_view text, std::size_t at);

  LineReader lines_;
  bool by_line_;
  std::string_view closing_quote_;  // Of the string that is open.
  int depth_ = 0;
};

}  // namespace hydrastore::formats
