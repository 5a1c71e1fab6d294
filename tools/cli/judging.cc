#include "tools/cli/judging.h"

#include <absl/strings/str_cat.h>

#include <algorithm>

#include "tools/cli/review_check.h"

namespace hydrastore::cli {
namespace {

using formats::Link;

void WarnOfUnknownEntities(const Database& database, const GraphPair& graphs,
                           std::span<const Link> links,
                           const std::function<void(const std::string&)>& warn) {
  const auto lacks = [&](const std::string& graph, const std::string& id) {
    const Result<Alignment> entity = database.Get(graph, id);
    return !id.empty() && !entity.ok() && entity.error().code == ErrorCode::kNoSuchEntity;
  };
  const auto is_unknown = [&](const Link& link) {
    return lacks(graphs.source, link.source) || lacks(graphs.target, link.target);
  };
  const auto first = std::ranges::find_if(links, is_unknown);
  if (first == links.end()) return;
  warn(absl::StrCat("pairs with an entity that its graph does not have yet: ",
                    std::count_if(first, links.end(), is_unknown), " of ", links.size(),
                    "; the first is ", graphs.source, " ", first->source, " and ", graphs.target,
                    " ", first->target));
}

}  // namespace

Result<LinkReport> JudgeLinks(Database& database, const GraphPair& graphs,
                              std::span<const Link> links, const std::string& author,
                              WriteOptions options,
                              const std::function<void(const std::string&)>& warn) {
  if (const Result<> checked = CheckReviewed(database, graphs, links); !checked.ok())
    return checked.error();
  WarnOfUnknownEntities(database, graphs, links, warn);
  LinkReport report;
  std::vector<Judgement> judgements;
  judgements.reserve(links.size());
  for (const Link& link : links) {
    judgements.push_back({link.source, link.target, link.verdict,
                          link.author.empty() ? author : link.author, link.basis});
    ++report.verdicts[link.verdict];
  }
  Result<JudgeReport> judged = database.Judge(graphs.source, graphs.target, judgements, options);
  if (!judged.ok()) return judged.error();
  report.judged = std::move(judged).value();
  return report;
}

}  // namespace hydrastore::cli
