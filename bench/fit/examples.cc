#include "bench/fit/examples.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "align/engine.h"
#include "bench/data_set.h"
#include "store/directory.h"
#include "tools/cli/or_throw.h"

namespace hydrastore::bench {
namespace {

using align::EntityId;
using align::kNoEntity;
using align::kSides;
using align::kSource;
using align::Side;

constexpr store::GraphPair kPair{1};

// By side: the hidden entities, each with its counterpart or kNoEntity.
using Truth = std::array<std::map<EntityId, EntityId>, 2>;

Truth Number(const store::View& view, const std::vector<formats::Link>& hidden) {
  Truth truth;
  for (const formats::Link& link : hidden) {
    const std::array ends = {store::FindEntity(view, kPair.source, link.source),
                             store::FindEntity(view, kPair.target, link.target)};
    for (const Side side : kSides) {
      if (ends[side]) truth[side][*ends[side]] = ends[Other(side)].value_or(kNoEntity);
    }
  }
  return truth;
}

// The options of every hidden entity.
std::array<std::map<EntityId, Choice>, 2> Gather(const align::World& world, const Truth& truth) {
  constexpr double kLeastLeft = 1e-3;  // The rivals may be wrong.
  std::array<std::map<EntityId, Choice>, 2> choices;
  align::Weigher weigher(world);
  for (EntityId source = 0; source < world.entities.size(kSource); ++source) {
    if (world.beliefs.standing(kSource, source).pinned != 0) continue;
    const auto candidates = world.beliefs.candidates(source);
    const auto free = [&](const align::Candidate& candidate) {
      return 1 / world.beliefs.claims(candidate.target).sum.Without(candidate.claim);
    };
    align::OddsSum prospects;
    for (const auto& candidate : candidates)
      prospects.Add(std::exp(candidate.log_odds) * free(candidate));
    weigher.Focus(source);
    for (const align::Candidate& candidate : candidates) {
      const std::array ends = {source, candidate.target};
      const std::array left = {
          free(candidate), 1 / prospects.Without(std::exp(candidate.log_odds) * free(candidate))};
      for (const Side side : kSides) {
        const auto known = truth[side].find(ends[side]);
        if (known == truth[side].end()) continue;
        choices[side][ends[side]].options.push_back({weigher.Measure(candidate.target),
                                                     std::log(std::max(left[side], kLeastLeft)),
                                                     known->second == ends[Other(side)]});
      }
    }
  }
  return choices;
}

void SetStages(store::Store& store, Stages stages) {
  store::Transaction transaction(store);
  store::Commit(store, transaction, /*durable=*/false,
                [&](store::Catalog& catalog) { catalog.stages = stages; });
}

}  // namespace

Examples Collect(Job job) {
  const cli::TemporaryFolder folder = ScratchFolder();
  {
    Database database = cli::OrThrow(Database::Open(folder.path()));
    Load(database, std::move(job.source), std::move(job.target), job.shown);
  }
  store::Store store(folder.path(), Access::kWrite);
  // The dense stages take most of the time, and hardly change the candidates.
  SetStages(store, {.fusion = !job.cold, .dense = false});
  align::WorkerPool pool;
  align::Engine engine(store, kPair, pool);
  engine.Run({.cache_bytes = store.hosting().bytes_for_engines()});
  const align::World& world = engine.world();
  const store::View view = store.Latest();

  const Truth truth = Number(view, job.hidden);
  auto choices = Gather(world, truth);
  Examples examples{.choices = {}, .loose = world.statistics.generation().loose, .confident = {}};
  for (const Side side : kSides) {
    for (const auto& [entity, counterpart] : truth[side]) {
      Choice& choice = examples.choices[side].emplace_back(std::move(choices[side][entity]));
      choice.alone = counterpart == kNoEntity;
      if (!job.cold) continue;
      for (Option& option : choice.options)
        option.terms[align::kOverlap] = 0;  // It is not known yet.
    }
  }
  for (const EntityId source : align::ConfidentSources(world)) {
    const EntityId target = align::ConfidentMatch(world.beliefs.standing(kSource, source));
    examples.confident.push_back({store::ReadEntity(view, kPair.source, source).id,
                                  store::ReadEntity(view, kPair.target, target).id});
  }
  return examples;
}

}  // namespace hydrastore::bench
