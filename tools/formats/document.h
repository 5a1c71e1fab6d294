#pragma once

#include <string>

#include "tools/formats/dialect.h"
#include "tools/formats/text/line_reader.h"

namespace hydrastore::formats {

// An input with what its first lines show.
struct Document {
  Document(const std::string& path, const Dialect& dialect);
  Document(Input source, Syntax given);

  [[nodiscard]] bool is_rdf() const { return syntax >= Syntax::kNTriples; }

  Input input;
  Sample sample;
  Syntax syntax;  // kAny for a table whose delimiter is still to be found.
};

}  // namespace hydrastore::formats
