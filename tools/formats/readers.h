#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hydrastore/result.h"
#include "hydrastore/write.h"
#include "tools/formats/dialect.h"
#include "tools/formats/document.h"
#include "tools/formats/links.h"
#include "tools/formats/observer.h"

// Readers of the kinds of file that docs/formats.md describes. A row that is malformed, or that
// the sink refuses, goes to the observer. Any other failure is a std::runtime_error.
namespace hydrastore::formats {

// The text that a sink is given is valid during the call only.
using FactSink = std::function<Result<>(const Fact& fact)>;
using NameSink = std::function<Result<>(std::string_view id, std::string_view name)>;
using VectorSink = std::function<Result<>(std::string_view id, std::span<const float> values)>;

// The names in a table of facts come as literals under this relation, which makes them names.
inline constexpr std::string_view kNameRelation = "name";

enum class NameColumns : bool { kRead, kIgnore };

void ReadFacts(std::span<const std::string> paths, const FactSink& sink,
               const Dialect& dialect = {}, const Observer& observer = {},
               NameColumns names = NameColumns::kRead);
inline void ReadFacts(const std::string& path, const FactSink& sink) {
  ReadFacts(std::span(&path, 1), sink);
}
void ReadNames(const std::string& path, const NameSink& sink, const Dialect& dialect = {},
               const Observer& observer = {});
void ReadNameVectors(const std::string& path, const VectorSink& sink, const Dialect& dialect = {},
                     const Observer& observer = {});

// The same for a table that is open already.
void ReadFacts(const Document& table, const FactSink& sink, const Dialect& dialect,
               const Observer& observer, NameColumns names);
void ReadNames(const Document& table, const NameSink& sink, const Dialect& dialect,
               const Observer& observer);

// Refuses a mapping that is about the columns of none of these files.
Result<> CheckMapping(const Mapping& mapping);

}  // namespace hydrastore::formats
