#pragma once

#include <string>
#include <string_view>

namespace hydrastore::formats {

// Whether an ID is an absolute IRI, perhaps in angle brackets.
bool IsIri(std::string_view id);

// The ID itself if it is an IRI, and otherwise `base` and the ID. What an IRI cannot hold is
// percent-encoded.
std::string ToIri(std::string_view id, std::string_view base);

// The base of a graph for which the user names none.
std::string DefaultBase(std::string_view graph);

}  // namespace hydrastore::formats
