#include "store/names.h"

#include <absl/strings/ascii.h>
#include <unicode/translit.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <memory>
#include <optional>
#include <utility>

#include "store/failure.h"

namespace hydrastore::store {
namespace {

// Enough to tell any two names apart; it bounds the cost of a long literal.
constexpr std::size_t kMaxFoldedBytes = 256;

bool IsAscii(char byte) { return absl::ascii_isascii(byte); }

bool Contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

std::string_view Unbracketed(std::string_view id) {
  return id.starts_with('<') && id.ends_with('>') ? id.substr(1, id.size() - 2) : id;
}

// The part of an IRI that names the thing. A wiki's titles may hold slashes, as "AC/DC" does.
std::string_view LocalName(std::string_view iri) {
  for (const std::string_view filler : {"#this", "#me", "#id", "#it"}) {
    if (iri.ends_with(filler)) iri.remove_suffix(filler.size());
  }
  for (const std::string_view root : {"/wiki/", "/resource/"}) {
    if (const auto at = iri.find(root); at != std::string_view::npos) {
      return iri.substr(at + root.size());
    }
  }
  while (iri.ends_with('/')) iri.remove_suffix(1);
  return iri.substr(iri.find_last_of(Contains(iri, "://") ? "/#" : ":") + 1);
}

// "yago:Luis_Milla" without its prefix.
std::string_view Unprefixed(std::string_view id) {
  const auto colon = id.find(':');
  const bool prefixed = colon != std::string_view::npos && !Contains(id, " ") &&
                        std::ranges::all_of(id.substr(0, colon), absl::ascii_islower);
  return prefixed ? id.substr(colon + 1) : id;
}

// The number that `text` starts with, as `digits` hex digits between `open` and `close`.
std::optional<int> Escape(std::string_view text, std::string_view open, std::size_t digits,
                          std::string_view close = {}) {
  const std::size_t end = open.size() + digits;
  if (!text.starts_with(open) || text.size() < end || !text.substr(end).starts_with(close)) {
    return std::nullopt;
  }
  unsigned value = 0;
  const char* last = text.data() + end;
  if (std::from_chars(last - digits, last, value, 16).ptr != last) return std::nullopt;
  return static_cast<int>(value);
}

// Undoes what IDs do to text: underscores for spaces, "%28", and YAGO's "_u0028_".
icu::UnicodeString Unescaped(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    if (const auto byte = Escape(text, "%", 2)) {
      plain.push_back(static_cast<char>(*byte));
      text.remove_prefix(3);
    } else if (const auto code = Escape(text, "_u", 4, "_")) {
      icu::UnicodeString(static_cast<UChar32>(*code)).toUTF8String(plain);
      text.remove_prefix(7);
    } else {
      plain.push_back(text[0] == '_' ? ' ' : text[0]);
      text.remove_prefix(1);
    }
  }
  return icu::UnicodeString::fromUTF8(plain);
}

icu::UnicodeString UnescapedName(std::string_view name) {
  return Unescaped(IsAbsoluteIri(name) ? LocalName(Unbracketed(name)) : name);
}

std::string Utf8(const icu::UnicodeString& text) {
  std::string bytes;
  return text.toUTF8String(bytes);
}

bool IsCapitalised(std::string_view word) {
  return !IsAscii(word[0]) || !IsAscii(word[1]) ||
         (absl::ascii_isupper(word[0]) && absl::ascii_islower(word[1]));
}

// Letters alone, and not a group of a hash or UUID such as "fade".
bool IsWord(std::string_view part) {
  const auto is_letter = [](char byte) { return !IsAscii(byte) || absl::ascii_isalpha(byte); };
  return part.size() >= 2 && std::ranges::all_of(part, is_letter) &&
         (IsCapitalised(part) || !std::ranges::all_of(part, absl::ascii_isxdigit));
}

// A name has a word, and no number: "Order 17 Open" must not look like "Item 17 Open". A year is
// let through among capitalised words, so "2004 Summer Olympics" is a name. "Apollo 11" needs a
// label.
bool IsCode(std::string_view text) {
  int words = 0;
  int capitalised = 0;
  bool has_year = false;
  for (std::size_t at = 0; at < text.size();) {
    const auto part = text.substr(at, text.find_first_of(" -.,:/()'!?&", at) - at);
    at += part.size() + 1;
    if (std::ranges::any_of(part, absl::ascii_isdigit)) {
      has_year = part.size() == 4 && part >= "1000" && part < "2100" &&
                 std::ranges::all_of(part, absl::ascii_isdigit) && at <= text.size();
      if (!has_year) return true;
    } else if (IsWord(part)) {
      ++words;
      capitalised += IsCapitalised(part) ? 1 : 0;
    }
  }
  return has_year ? capitalised < 2 : words == 0;
}

const icu::Transliterator& ToLatin() {
  thread_local const auto transliterator = [] {
    UErrorCode status = U_ZERO_ERROR;
    std::unique_ptr<icu::Transliterator> made(
        icu::Transliterator::createInstance("Any-Latin; Latin-ASCII", UTRANS_FORWARD, status));
    if (!made) throw Failure(ErrorCode::kSystem, std::string("ICU: ") + u_errorName(status));
    return made;
  }();
  return *transliterator;
}

}  // namespace

bool IsAbsoluteIri(std::string_view id) {
  id = Unbracketed(id);
  const auto end = id.find("://");
  const bool has_scheme = end != std::string_view::npos && end > 0 &&
                          std::ranges::all_of(id.substr(0, end), absl::ascii_isalnum);
  return has_scheme || id.starts_with("urn:");
}

bool IsLabelRelation(std::string_view relation) {
  constexpr std::array<std::string_view, 5> kLabels = {"label", "preflabel", "altlabel", "name",
                                                       "alternatename"};
  std::string local(LocalName(Unbracketed(relation)));
  absl::AsciiStrToLower(&local);
  return std::ranges::find(kLabels, local) != kLabels.end();
}

std::string NameInId(std::string_view id) {
  if (id.starts_with("_:")) return {};  // A blank node.
  id = Unbracketed(id);
  std::string name = Utf8(Unescaped(IsAbsoluteIri(id) ? LocalName(id) : Unprefixed(id)));
  return IsCode(name) ? std::string() : name;
}

std::string PlainName(std::string_view name) { return Utf8(UnescapedName(name)); }

std::string FoldName(std::string_view name) {
  icu::UnicodeString text = UnescapedName(name);
  text.truncate(kMaxFoldedBytes);
  std::string latin = Utf8(text);
  if (!std::ranges::all_of(latin, IsAscii)) {  // Transliteration is most of an ingest's time.
    ToLatin().transliterate(text);
    latin = Utf8(text);
  }

  const auto qualifier = latin.ends_with(')') ? latin.rfind('(') : std::string::npos;
  std::string folded;
  char separator = ' ';
  bool in_word = false;
  for (std::size_t at = 0; at < latin.size() && folded.size() < kMaxFoldedBytes; ++at) {
    const char byte = latin[at];
    const bool is_letter = !IsAscii(byte) || absl::ascii_isalnum(byte);
    if (is_letter && !in_word && !folded.empty()) folded.push_back(std::exchange(separator, ' '));
    if (is_letter) folded.push_back(absl::ascii_tolower(byte));
    if (at == qualifier && !folded.empty()) separator = '(';
    in_word = is_letter;
  }
  return folded;
}

}  // namespace hydrastore::store
