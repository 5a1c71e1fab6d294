#pragma once

#include <string>
#include <string_view>

namespace hydrastore::store {

// Whether the ID means the same thing in every graph, as "https://example.org/Q1" does.
bool IsAbsoluteIri(std::string_view id);

// Whether literals under this relation are names: rdfs:label and its like.
bool IsLabelRelation(std::string_view relation);

// The name that an ID spells: "Luis Milla" for "<Luis_Milla>" or ".../wiki/Luis_Milla". Empty for
// a code such as "Q42", a hash or a UUID, since two codes that look alike are no evidence.
std::string NameInId(std::string_view id);

// A name as a person would write it, where it was given as an IRI or with an ID's escapes.
std::string PlainName(std::string_view name);

// A name as it is compared: lower-case Latin words with one space between them, and a qualifier
// in brackets at the end of the name kept behind a '('. May be empty.
std::string FoldName(std::string_view name);

}  // namespace hydrastore::store
