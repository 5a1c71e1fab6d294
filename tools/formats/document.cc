#include "tools/formats/document.h"

#include <algorithm>
#include <ranges>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "tools/formats/text/ascii.h"

namespace hydrastore::formats {
namespace {

std::string_view AfterFirstWord(std::string_view line) {
  return Trimmed(line.substr(std::min(line.find_first_of(" \t"), line.size())));
}

bool StartsJsonObject(std::string_view line) {
  return line.starts_with('{') && Trimmed(line.substr(1)).starts_with('"');
}

bool StartsWithNode(std::string_view line) {
  return line.starts_with('<') || line.starts_with("_:");
}

// Three or four terms and a full stop, with an absolute IRI for the predicate.
bool IsWholeStatement(std::string_view line) {
  const std::string_view rest = AfterFirstWord(line);
  return StartsWithNode(line) && line.ends_with('.') &&
         (line.starts_with("<<") || (rest.starts_with('<') && rest.find(':') < rest.find('>')));
}

// A table's IDs may be in angle brackets too, but its rows do not end as Turtle's lines do.
bool StartsTurtle(std::string_view line) {
  const std::string word = Lower(line.substr(0, line.find_first_of(" \t")));
  if (word == "@prefix" || word == "@base") return true;
  if (word == "prefix" || word == "base") return Contains(line, '<') && line.ends_with('>');
  if (!StartsWithNode(line)) return false;
  if (word.size() == line.size()) return false;
  return line.ends_with(" .") || line.ends_with("\t.") || line.ends_with(">.") ||
         line.ends_with("\".") || line.ends_with(" ;");
}

Syntax Recognise(const Input& input, const Sample& sample) {
  const std::string name = Lower(UnpackedName(input.name()));
  if (name.ends_with(".ttl")) return Syntax::kTurtle;
  if (name.ends_with(".nt")) return Syntax::kNTriples;
  if (name.ends_with(".nq")) return Syntax::kNQuads;

  auto lines = sample | std::views::transform([](const Line& line) { return Trimmed(line.text); }) |
               std::views::filter([](std::string_view line) { return !line.starts_with('#'); });
  if (lines.empty()) return Syntax::kAny;
  const std::string_view first = lines.front();
  const std::string_view inner = Trimmed(first.substr(1));
  if (first == "{" || first == "[" ||
      (first.starts_with('[') && inner.find_first_of("{[\"") == 0)) {
    throw std::runtime_error(input.name() +
                             ": this JSON is not one object a line; jq -c '.[]' makes it so");
  }
  // The second line too, so that a stray first one is named as that.
  if (std::ranges::any_of(lines | std::views::take(2), StartsJsonObject)) return Syntax::kJsonLines;
  if (first.starts_with("<?xml") || first.starts_with("<rdf:RDF")) {
    throw std::runtime_error(input.name() + ": XML is not read; convert RDF/XML to Turtle");
  }
  if (!StartsTurtle(first)) return Syntax::kAny;
  // Most, so that a bad line does not decide it.
  const bool by_line =
      10 * std::ranges::count_if(lines, IsWholeStatement) > 9 * std::ranges::distance(lines);
  return by_line && IsWholeStatement(first) ? Syntax::kNQuads : Syntax::kTurtle;
}

}  // namespace

Document::Document(const std::string& path, const Dialect& dialect)
    : Document(Input(path, dialect.encoding), dialect.syntax) {}

Document::Document(Input source, Syntax given)
    : input(std::move(source)),
      sample(TakeSample(input)),
      syntax(given == Syntax::kAny ? Recognise(input, sample) : given) {}

}  // namespace hydrastore::formats
