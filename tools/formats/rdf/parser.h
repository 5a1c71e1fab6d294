#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "tools/formats/dialect.h"

namespace hydrastore::formats {

// IRIs are whole and without brackets. A literal is its value, without language or datatype.
struct Triple {
  std::string subject;
  std::string predicate;
  std::string object;
  bool is_literal = false;
};

// Parses the statements of one file, in order.
class RdfParser {
 public:
  // A blank node's ID is `blank_prefix` and its label.
  RdfParser(Syntax syntax, std::string blank_prefix);
  ~RdfParser();

  // All the triples, which last until the next call; or a RowError.
  std::span<const Triple> Parse(const std::string& statement);

  // The prefixes and bases so far, as lines of Turtle.
  [[nodiscard]] std::string_view directives() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace hydrastore::formats
