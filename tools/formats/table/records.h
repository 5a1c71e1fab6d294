#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "tools/formats/document.h"
#include "tools/formats/table/header.h"
#include "tools/formats/table/splitter.h"

namespace hydrastore::formats {

// The rows of a table, whatever its syntax. The document and the observer must outlive it.
class Records {
 public:
  Records(const Input& input, const Observer& observer) : lines_(input), observer_(observer) {}
  virtual ~Records() = default;

  // Moves to the next row that is not blank, rejecting the malformed ones. False at the end.
  virtual bool Next() = 0;

  // In JSON Lines it grows as new keys come.
  [[nodiscard]] const Header& header() const { return header_; }
  [[nodiscard]] const Cells& cells() const { return cells_; }
  // Before the first row, that of the header.
  [[nodiscard]] Position position() const { return lines_.position(); }

  void RejectRow(std::string cause) const {
    Reject(observer_, {position(), std::move(cause), text_, preamble_});
  }

 protected:
  LineReader lines_;
  const Observer& observer_;
  Header header_;
  Cells cells_;
  std::string_view text_;
  std::string preamble_;
};

std::unique_ptr<Records> OpenDelimited(const Document& document, Columns columns,
                                       std::span<const Mapping> mappings, const Observer& observer);

std::unique_ptr<Records> OpenJsonLines(const Document& document, const Observer& observer);

}  // namespace hydrastore::formats
