#pragma once

#include <absl/strings/ascii.h>

#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tools/formats/document.h"
#include "tools/formats/observer.h"
#include "tools/server/exchange.h"

// A request's body as a table, for the readers of files.
namespace hydrastore::server {

// Puts each object, or each item of a list, on a line of its own. The reader of JSON Lines checks
// the rest, and unlike a parsed tree this keeps a number as it was spelt.
inline std::string AsJsonLines(std::string json) {
  const std::size_t first = json.find_first_not_of(" \t\r\n");
  const std::size_t last = json.find_last_not_of(" \t\r\n");
  const bool is_list = first < last && json[first] == '[' && json[last] == ']';
  if (is_list) json = json.substr(first + 1, last - first - 1);
  std::ptrdiff_t depth = 0;
  bool in_string = false;
  for (std::size_t at = 0; at < json.size(); ++at) {
    char& c = json[at];
    if (c == '"') {
      in_string = !in_string;
    } else if (in_string) {
      if (c == '\\') ++at;
    } else if (c == '{' || c == '[') {
      ++depth;
    } else if (c == '}' || c == ']') {
      --depth;
    } else if ((c == '\n' || c == '\r') && (is_list || depth > 0)) {
      c = ' ';
    } else if (c == ',' && is_list && depth == 0) {
      c = '\n';
    }
  }
  return json;
}

// None of these types is one that a web page's form can send.
inline formats::Syntax SyntaxOf(const Request& request) {
  const std::string header = absl::AsciiStrToLower(request.header("content-type"));
  const std::string type = header.substr(0, header.find_first_of("; "));
  if (type == "application/json" || type == "application/x-ndjson")
    return formats::Syntax::kJsonLines;
  if (type == "text/tab-separated-values") return formats::Syntax::kTsv;
  if (type == "text/csv") return formats::Syntax::kCsv;
  throw Refusal(415, "unsupported_type",
                "the Content-Type must be application/json, application/x-ndjson, "
                "text/tab-separated-values or text/csv");
}

// A reader's message may end with advice on a command's option, which a client cannot give.
inline std::string ForAClient(const std::string& message) {
  const std::size_t last = message.rfind("; ");
  for (const auto& [option, advice] : {std::pair(" --columns ", ""),
                                       {" --date-format ", "; write a day as YYYY-MM-DD"},
                                       {" --encoding", ""}}) {
    if (message.find(option, last) != std::string::npos) return message.substr(0, last) + advice;
  }
  return message;
}

// Calls `read(document, observer)`, and returns the reader's warnings.
std::vector<std::string> ReadBody(const Request& request, auto read) {
  const formats::Syntax syntax = SyntaxOf(request);
  const std::string text =
      syntax == formats::Syntax::kJsonLines ? AsJsonLines(request.body) : request.body;
  std::vector<std::string> warnings;
  const formats::Observer observer{
      .on_warning = [&](const std::string& warning) { warnings.push_back(ForAClient(warning)); }};
  try {
    read(formats::Document(formats::Input::InMemory("body", text), syntax), observer);
  } catch (const std::runtime_error& mistake) {
    throw BadRequest(ForAClient(mistake.what()));
  }
  return warnings;
}

}  // namespace hydrastore::server
