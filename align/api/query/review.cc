#include <algorithm>
#include <cmath>
#include <functional>
#include <tuple>
#include <utility>

#include "align/api/query/audit.h"
#include "align/api/query/explainer.h"
#include "align/evidence/weigher.h"
#include "store/judgements.h"

namespace hydrastore::api {
namespace {

using store::EntityId;
using store::kSource;
using store::kTarget;
using Kind = Question::Kind;

struct Ranked {
  double worth;
  Ends ends;
  Kind kind;
};

// An answer settles more the less it can be foreseen, and the more neighbours learn from it.
double Worth(const align::World& world, EntityId source, double doubt) {
  return doubt * (1 - doubt) * std::log(2.0 + world.beliefs.standing(kSource, source).degree);
}

// The probability that a seed is wrong, if about one in ten is.
double DoubtOfSeed(const align::Terms& terms) {
  constexpr double kPriorLogOdds = 2;
  return 1 / (1 + std::exp(kPriorLogOdds + align::EvidenceAlone(terms)));
}

void AddDoubtfulSeeds(const align::World& world, align::Weigher& weigher, EntityId source,
                      std::vector<Ranked>& ranked) {
  for (const store::Judged& judged : world.entities.givens(source).judged) {
    if (judged.ruling != store::Ruling::kSame || judged.basis != Basis::kGiven) continue;
    weigher.Focus(source);
    // A wrong seed misleads with full confidence, so these come before pairs as much in doubt.
    if (DoubtOfSeed(weigher.Measure(judged.other)) > 0.5) {
      ranked.push_back(
          {2 * Worth(world, source, 0.5), {source, judged.other}, Kind::kDoubtfulSeed});
    }
  }
}

std::vector<Ranked> Rank(const PairReader& reader, bool sample) {
  constexpr float kSure = 0.97F;
  const align::World& world = reader.world();
  // A pair that the minimum holds back needs a person, however likely it is.
  const float enough = std::max(kSure, static_cast<float>(world.settings.min_confidence));
  align::Weigher weigher(world);
  std::vector<Ranked> ranked;
  for (EntityId source = 0; source < world.entities.size(kSource); ++source) {
    const std::vector<store::Answer> answers = reader.Answers(kSource, source);
    if (answers.empty()) continue;
    const store::Answer& best = answers.front();
    const Ends ends = {source, best.other};
    if (!world.entities.givens(source).same.empty()) {
      if (!sample) AddDoubtfulSeeds(world, weigher, source, ranked);
    } else if (!sample && best.confidence < enough && best.confidence > 1 - kSure) {
      ranked.push_back({Worth(world, source, best.confidence), ends, Kind::kDoubtful});
    } else if (sample && best.accepted != 0) {
      // The lots are fixed, so a draw is the same until it has been judged.
      const std::uint64_t lot = store::StableHash(reader.Name(kSource, source).id + '\t' +
                                                  reader.Name(kTarget, best.other).id);
      ranked.push_back({static_cast<double>(lot), ends, Kind::kSample});
    }
  }
  return ranked;
}

}  // namespace

std::vector<Question> Review(const store::View& view, GraphNames graphs, ReviewOptions options) {
  const store::Catalog catalog = store::Catalog::Read(view);
  const PairReader reader(view, catalog, RequirePair(catalog, graphs.source, graphs.target).first);
  std::vector<Ranked> ranked = Rank(reader, options.sample);
  std::ranges::stable_sort(ranked, std::greater{}, &Ranked::worth);
  ranked.resize(std::min(ranked.size(), options.limit));
  std::vector<Question> questions;
  questions.reserve(ranked.size());
  for (const Ranked& each : ranked)
    questions.push_back({each.kind, ExplainPair(reader, each.ends)});
  return questions;
}

void ListJudgements(const store::View& view, GraphNames graphs,
                    const std::function<void(const StoredJudgement&)>& visit) {
  const store::Catalog catalog = store::Catalog::Read(view);
  const auto [pair, first] = RequirePair(catalog, graphs.source, graphs.target);
  std::vector<StoredJudgement> all;
  for (const store::Side side : store::kSides) {
    for (EntityId entity = 0; entity < catalog.graphs[pair[side]].nodes; ++entity) {
      for (const store::Judged& judged : store::ReadJudgements(view, pair, side, entity)) {
        if (side == kTarget && judged.other != store::kNoEntity)
          continue;  // Its source has it too.
        all.push_back(store::Recall(view, pair, side, entity, judged));
        if (first == kTarget) std::swap(all.back().source, all.back().target);
      }
    }
  }
  std::ranges::sort(all, {},
                    [](const StoredJudgement& each) { return std::tie(each.source, each.target); });
  for (const StoredJudgement& judgement : all) visit(judgement);
}

}  // namespace hydrastore::api
