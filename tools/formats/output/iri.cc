#include "tools/formats/output/iri.h"

#include <algorithm>

#include "tools/formats/message.h"
#include "tools/formats/text/ascii.h"

namespace hydrastore::formats {
namespace {

std::string_view Unbracketed(std::string_view id) {
  return id.starts_with('<') && id.ends_with('>') ? id.substr(1, id.size() - 2) : id;
}

std::string Encoded(std::string_view text, bool (*keeps)(char)) {
  constexpr std::string_view kHex = "0123456789ABCDEF";
  std::string encoded;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    keeps(c) ? encoded += c : encoded += {'%', kHex[byte / 16], kHex[byte % 16]};
  }
  return encoded;
}

bool IsUnreserved(char c) { return IsLetter(c) || IsDigit(c) || Contains("-._~", c); }

bool FitsInIri(char c) {
  return static_cast<unsigned char>(c) > ' ' && !Contains("<>\"{}|^`\\\x7F", c);
}

}  // namespace

bool IsIri(std::string_view id) {
  id = Unbracketed(id);
  const std::size_t end = id.find("://");
  return id.starts_with("urn:") || (end != std::string_view::npos && IsLetter(id[0]) &&
                                    std::ranges::all_of(id.substr(0, end), [](char c) {
                                      return IsLetter(c) || IsDigit(c) || Contains("+-.", c);
                                    }));
}

std::string ToIri(std::string_view id, std::string_view base) {
  if (IsIri(id)) return Encoded(Unbracketed(id), FitsInIri);
  return Encoded(Unbracketed(base), FitsInIri) + Encoded(id, IsUnreserved);
}

std::string DefaultBase(std::string_view graph) {
  return Cat("urn:hydrastore:", Encoded(graph, IsUnreserved), ':');
}

}  // namespace hydrastore::formats
