#include "tools/cli/scenarios.h"

#include "tools/cli/or_throw.h"

namespace hydrastore::cli {
namespace {

// How many relations of each entity have a dated fact, up to two.
class DatedRelations {
 public:
  DatedRelations(const Database& database, const std::string& graph) {
    OrThrow(database.Facts(graph, {}, [&](const StoredFact& fact) {
      if (!fact.when.start.known() && !fact.when.end.known()) return;
      for (const FactEnd* end : {&fact.head, &fact.tail}) {
        if (end->is_literal) continue;
        std::string& only = only_.try_emplace(end->id, fact.relation).first->second;
        if (only != fact.relation) only.clear();
      }
    }));
  }

  std::size_t operator[](const std::string& id) const {
    const auto found = only_.find(id);
    return found == only_.end() ? 0 : found->second.empty() ? 2 : 1;
  }

 private:
  std::unordered_map<std::string, std::string> only_;  // Empty where there are several.
};

}  // namespace

std::vector<Scenario> ScoreScenarios(const Database& database, const GraphPair& graphs,
                                     std::span<const formats::Link> gold,
                                     std::span<const formats::Link> hits) {
  std::vector<Scenario> scenarios = {{"multi-to-multi"}, {"multi-to-one"}, {"multi-to-none"},
                                     {"one-to-one"},     {"one-to-none"},  {"none-to-none"}};
  const DatedRelations ours(database, graphs.source);
  const DatedRelations theirs(database, graphs.target);
  const auto scenario = [&](const formats::Link& link) -> Scenario& {
    constexpr std::array<std::array<std::size_t, 3>, 3> kPlaces = {
        {{5, 4, 2}, {4, 3, 1}, {2, 1, 0}}};
    return scenarios[kPlaces[ours[link.source]][theirs[link.target]]];
  };
  std::set<std::pair<std::string_view, std::string_view>> seen;
  for (const formats::Link& link : gold) {
    if (link.verdict == Verdict::kSame && seen.emplace(link.source, link.target).second)
      ++scenario(link).gold_links;
  }
  for (const formats::Link& link : hits) ++scenario(link).hits1;
  std::erase_if(scenarios, [](const Scenario& each) { return each.gold_links == 0; });
  for (Scenario& each : scenarios) each.hits1 /= static_cast<double>(each.gold_links);
  return scenarios;
}

}  // namespace hydrastore::cli
