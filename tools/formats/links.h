#pragma once

#include <optional>
#include <string>
#include <vector>

#include "hydrastore/judgement.h"
#include "tools/formats/dialect.h"
#include "tools/formats/document.h"
#include "tools/formats/observer.h"
#include "tools/formats/table/header.h"

// Files of links, each of which may have a verdict. They fail as those of readers.h do.
namespace hydrastore::formats {

// The names that a review showed beside a pair. Either may be empty.
struct ShownNames {
  bool operator==(const ShownNames&) const = default;

  std::string source;
  std::string target;
};

struct Link {
  bool operator==(const Link&) const = default;

  std::string source;
  std::string target;
  Verdict verdict = Verdict::kSame;
  Basis basis = Basis::kGiven;
  std::string author{};
  std::optional<ShownNames> shown{};  // For a row of a review file.
};

Columns LinkColumns();

// `usual` is the verdict of every row in a file without verdicts. In one with them, a row whose
// verdict is blank is left out. A file that seems to have lost or renamed that column is refused.
std::vector<Link> ReadLinks(const std::string& path, const Dialect& dialect = {},
                            const Observer& observer = {}, Verdict usual = Verdict::kSame);

// The same for a table that a program made, where a row that would be left out is a mistake.
std::vector<Link> ReadEveryLink(const Document& table, const Observer& observer);

// A list of sources, as links without a counterpart.
std::vector<Link> ReadLoners(const std::string& path, const Dialect& dialect,
                             const Observer& observer);

}  // namespace hydrastore::formats
