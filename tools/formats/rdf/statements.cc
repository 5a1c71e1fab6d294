#include "tools/formats/rdf/statements.h"

#include <algorithm>
#include <stdexcept>

#include "tools/formats/text/ascii.h"

namespace hydrastore::formats {
namespace {

constexpr std::string_view kOnlyAsSubject =
    "of RDF-star, only a triple in << >> that starts a statement is read";

// These end without a full stop.
bool IsSparqlDirective(std::string_view text) {
  const std::string word = Lower(text.substr(0, std::min(text.find_first_of(" \t\n<"), 8UL)));
  return word == "prefix" || word == "base" || word == "version";
}

}  // namespace

bool StatementReader::Next(Statement& statement) {
  std::string& text = statement.text;
  text.clear();
  statement.quote_end = 0;
  statement.flaw = {};
  closing_quote_ = {};
  depth_ = 0;
  for (std::string_view line; lines_.Next(line);) {
    if (text.empty()) {
      line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
      if (line.empty() || line.starts_with('#')) continue;
      statement.position = lines_.position();
    } else {
      text += '\n';
    }
    const std::size_t start = text.size();
    text += line;
    if (text.size() > kMaxStatementBytes) {
      throw std::runtime_error(Cat(statement.position.Text(), ": the statement is longer than ",
                                   kMaxStatementBytes, " bytes"));
    }
    const char last = Scan(statement, start);
    if (by_line_ || last == '.') return true;
    if ((last == '>' || last == '"') && IsSparqlDirective(text)) return true;
  }
  if (!text.empty()) statement.flaw = "the file ends before the statement does";
  return !text.empty();
}

char StatementReader::Scan(Statement& statement, std::size_t at) {
  const std::string_view text = statement.text;
  char last = 0;
  while (at < text.size()) {
    if (!closing_quote_.empty()) {
      at = SkipString(text, at);
      last = closing_quote_.empty() ? '"' : '\0';
      continue;
    }
    const char next = text[at];
    if (next == '#') break;
    if (next != ' ' && next != '\t') last = next;
    const std::string_view rest = text.substr(at++);
    if (next == '"' || next == '\'') {
      const std::string_view triple = next == '"' ? R"(""")" : "'''";
      closing_quote_ = rest.starts_with(triple) ? triple : triple.substr(0, 1);
      at += closing_quote_.size() - 1;
    } else if (rest.starts_with("<<") || rest.starts_with("{|")) {
      if (at++ > 1 || next == '{') statement.flaw = kOnlyAsSubject;
    } else if (rest.starts_with(">>")) {
      if (text.starts_with("<<")) statement.quote_end = at++ - 1;
    } else if (next == '<') {
      at = std::min(text.find('>', at), text.size() - 1) + 1;
      last = text[at - 1];
    } else if (next == '\\') {
      ++at;
    } else if (next == '[' || next == '(') {
      if (++depth_ > kMaxNesting) statement.flaw = "the brackets are nested over 100 deep";
    } else if (next == ']' || next == ')') {
      depth_ = std::max(0, depth_ - 1);
    }
  }
  if (closing_quote_.size() != 1) return last;
  closing_quote_ = {};  // A short string cannot go on, so its quote is missing.
  return text.back();
}

std::size_t StatementReader::SkipString(std::string_view text, std::size_t at) {
  for (; at < text.size(); at += text[at] == '\\' ? 2 : 1) {
    if (text[at] == closing_quote_[0] && text.substr(at).starts_with(closing_quote_)) {
      at += closing_quote_.size();
      closing_quote_ = {};
      break;
    }
  }
  return at;
}

}  // namespace hydrastore::formats
