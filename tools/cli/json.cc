#include <nlohmann/json.hpp>
#include <string>

#include "tools/cli/phrases.h"
#include "tools/cli/reports.h"

namespace hydrastore::cli {
namespace {

using Json = nlohmann::ordered_json;

std::string Line(const Json& object) {
  return object.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

double Rounded(double share) { return std::stod(FourDecimals(share)); }

Json UsageOf(const ModelUsage& usage) {
  return {{"model", usage.model},
          {"calls", usage.calls},
          {"tokens", usage.tokens},
          {"problem", usage.problem}};
}

}  // namespace

std::string AsJson(const IngestReport& report) {
  return Line({{"graph", report.graph},
               {"facts_added", report.written.facts_added},
               {"facts_repeated", report.written.facts_repeated},
               {"names_added", report.written.names_added},
               {"entities_added", report.written.entities_added},
               {"reversed_intervals", report.written.reversed_intervals},
               {"name_vectors_set", report.written.name_vectors_set},
               {"facts_removed", report.written.facts_removed},
               {"names_removed", report.written.names_removed},
               {"entities_removed", report.written.entities_removed},
               {"name_vectors_removed", report.written.name_vectors_removed},
               {"judgements_removed", report.written.judgements_removed},
               {"entities_left_bare", report.written.entities_left_bare},
               {"not_found", report.written.not_found},
               {"needs_force", report.written.needs_force},
               {"dry_run", report.dry_run}});
}

std::string AsJson(const LinkReport& report) {
  Json verdicts = Json::object();
  for (const auto& [verdict, count] : report.verdicts) verdicts[NameOf(verdict)] = count;
  Json replaced = Json::array();
  for (const StoredJudgement& earlier : report.judged.replaced) {
    replaced.push_back(Json::parse(ToJson(earlier)));
  }
  return Line(
      {{"verdicts", verdicts}, {"repeated", report.judged.repeated}, {"replaced", replaced}});
}

std::string AsJson(const Explanation& why) { return ToJson(why) + '\n'; }
std::string AsJson(const EntityInspection& seen) { return ToJson(seen) + '\n'; }
std::string AsJson(const StoreInspection& seen) { return ToJson(seen) + '\n'; }

std::string AsJson(const LinkChange& change) {
  return Line({{"seq", change.seq},
               {"type", change.linked ? "linked" : "unlinked"},
               {"source_graph", change.source_graph},
               {"source", change.source},
               {"target_graph", change.target_graph},
               {"target", change.target},
               {"confidence", Rounded(change.confidence)}});
}

std::string AsJson(const VerifyReport& report) {
  return Line({{"sound", report.problems.empty()}, {"problems", report.problems}});
}

std::string AsJson(const DoneReport& report) { return Line({{report.key, report.value}}); }

std::string AsJson(const AlignReport& report) {
  Json counters;
  for (const auto& [name, counter] : kAlignCounters) counters[std::string(name)] = report.*counter;
  return Line(counters);
}

std::string AsJson(const Alignment& alignment) {
  Json matches = Json::array();
  for (const Match& match : alignment.matches) {
    matches.push_back({{"graph", match.graph},
                       {"id", match.id},
                       {"name", match.name},
                       {"confidence", Rounded(match.confidence)},
                       {"accepted", match.accepted},
                       {"judged", match.judged}});
  }
  return Line({{"graph", alignment.graph},
               {"id", alignment.id},
               {"name", alignment.name},
               {"matches", matches}});
}

std::string AsJson(const Scores& scores) {
  const auto if_known = [&](double share) {
    return scores.gold_unmatched > 0 ? Json(Rounded(share)) : Json();
  };
  Json scenarios = Json::object();
  for (const auto& [name, gold_links, hits1] : scores.scenarios) {
    scenarios[name] = {{"hits1", Rounded(hits1)}, {"gold_links", gold_links}};
  }
  return Line({{"hits1", Rounded(scores.hits1)},
               {"hits10", Rounded(scores.hits10)},
               {"mrr", Rounded(scores.mrr)},
               {"precision", Rounded(scores.precision)},
               {"recall", Rounded(scores.recall)},
               {"f1", Rounded(scores.f1)},
               {"gold_links", scores.gold_links},
               {"unjudged_links", scores.unjudged_links},
               {"gold_unmatched", scores.gold_unmatched},
               {"unmatched_linked", if_known(scores.unmatched_linked)},
               {"ece", if_known(scores.ece)},
               {"scenarios", scenarios}});
}

std::string AsJson(const Status& status) {
  Json graphs = Json::array();
  for (const GraphStatus& graph : status.graphs) {
    Json precision;
    if (const auto estimate = EstimatePrecision(graph)) {
      precision = {{"estimate", Rounded(estimate->share)},
                   {"low", Rounded(estimate->low)},
                   {"high", Rounded(estimate->high)},
                   {"sampled", graph.sampled_right + graph.sampled_wrong}};
    }
    graphs.push_back({{"name", graph.name},
                      {"entities", graph.entities},
                      {"facts", graph.facts},
                      {"min_confidence", graph.settings.min_confidence},
                      {"same_ids", graph.settings.same_ids},
                      {"precision", precision}});
  }
  Json without = Json::array();
  for (const auto& [name, stage] : kStageNames) {
    if (!(status.stages.*stage)) without.push_back(name);
  }
  return Line({{"queued", status.queued},
               {"graphs", graphs},
               {"searches_waiting", status.searches_waiting},
               {"without", without},
               {"llm", UsageOf(status.llm)},
               {"embed", UsageOf(status.embed)},
               {"last_change", status.last_change}});
}

}  // namespace hydrastore::cli
