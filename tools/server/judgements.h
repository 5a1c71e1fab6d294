#pragma once

#include <absl/strings/str_cat.h>
#include <absl/strings/str_replace.h>

#include <string>
#include <vector>

#include "tools/formats/links.h"
#include "tools/formats/table/records.h"
#include "tools/server/body.h"

// The body of POST /judgements.
namespace hydrastore::server {

// A verdict may be of one entity, but the reader wants columns for two. Null in the first object
// is enough to make one.
inline std::string WithBothEnds(const std::string& lines, const formats::Header& keys) {
  for (const char* end : {"target", "source"}) {
    formats::Header more = keys;
    more.emplace_back(end);
    if (!formats::Bind(keys, formats::LinkColumns(), {}).ok() &&
        formats::Bind(more, formats::LinkColumns(), {}).ok()) {
      return std::string(lines).insert(lines.find('{') + 1, absl::StrCat("\"", end, "\":null,"));
    }
  }
  return lines;
}

inline std::vector<formats::Link> ReadJudgements(Request request) {
  if (SyntaxOf(request) == formats::Syntax::kJsonLines) {
    ReadBody(request, [&](const formats::Document& body, const formats::Observer& observer) {
      request.body =
          WithBothEnds(AsJsonLines(request.body), formats::OpenJsonLines(body, observer)->header());
    });
  }
  std::vector<formats::Link> links;
  const std::vector<std::string> warnings =
      ReadBody(request, [&](const formats::Document& body, const formats::Observer& observer) {
        links = formats::ReadEveryLink(body, observer);
      });
  if (warnings.empty()) return links;
  // What was left unread may be a misspelt "verdict", without which the row says "same".
  throw BadRequest(absl::StrReplaceAll(warnings.front(), {{"ignoring ", ""}}) +
                   "; a judgement has source, target, verdict and author");
}

}  // namespace hydrastore::server
