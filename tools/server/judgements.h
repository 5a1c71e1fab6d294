#pragma once

#include <absl/strings/str_cat.h>
#include <absl/strings/str_replace.h>

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "hydrastore/database.h"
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

// Such a judgement is kept for when its entity comes, but the ID may be a mistake.
inline std::vector<std::string> WarnOfUnknownEntities(const Database& database,
                                                      const std::string& source,
                                                      const std::string& target,
                                                      std::span<const formats::Link> links) {
  const auto lacks = [&](const std::string& graph, const std::string& id) {
    const Result<Alignment> entity = database.Get(graph, id);
    return !id.empty() && !entity.ok() && entity.error().code == ErrorCode::kNoSuchEntity;
  };
  const auto is_unknown = [&](const formats::Link& link) {
    return lacks(source, link.source) || lacks(target, link.target);
  };
  const auto first = std::ranges::find_if(links, is_unknown);
  if (first == links.end()) return {};
  return {absl::StrCat("pairs with an entity that its graph does not have yet: ",
                       std::count_if(first, links.end(), is_unknown), " of ", links.size(),
                       "; the first is ", source, " ", first->source, " and ", target, " ",
                       first->target)};
}

}  // namespace hydrastore::server
