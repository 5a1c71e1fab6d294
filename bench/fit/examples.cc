#include "bench/fit/examples.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "align/engine.h"
#include "bench/data_set.h"
#include "store/directory.h"
#include "tools/cli/or_throw.h"
#include "tools/cli/temporary_folder.h"

namespace hydrastore::bench {
namespace {

using align::EntityId;
using align::kNoEntity;
using align::kSides;
using align::kSource;
using align::kTarget;
using align::Side;

constexpr store::GraphPair kPair{1};

// By side: the hidden entities, each with its counterpart or kNoEntity.
using Truth = std::array<std::map<EntityId, EntityId>, 2>;

// Loads the data set with one half of its seeds, and returns the other.
std::vector<formats::Link> LoadFold(const std::filesystem::path& data_set, unsigned fold,
                                    const std::filesystem::path& folder) {
  constexpr unsigned kOrphanOneIn = 6;  // On each side.
  std::vector<formats::Link> shown;
  std::vector<formats::Link> hidden;
  std::array<Ids, 2> left_out;
  for (const formats::Link& seed : formats::ReadLinks(data_set / "seeds.tsv")) {
    const std::uint64_t hash = store::StableHash(seed.source + '\t' + seed.target);
    (hash % 2 == fold ? hidden : shown).push_back(seed);
    if (const auto lot = hash / 2 % kOrphanOneIn; hash % 2 == fold && lot < 2) {
      left_out[lot].insert(lot == kSource ? seed.source : seed.target);
    }
  }
  Database database = cli::OrThrow(Database::Open(folder));
  Load(database, ReadSide(data_set, "source", left_out[kSource]),
       ReadSide(data_set, "target", left_out[kTarget]), shown);
  return hidden;
}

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

}  // namespace

std::vector<Choice> CollectChoices(const std::filesystem::path& data_set, unsigned fold) {
  const cli::TemporaryFolder folder(std::filesystem::temp_directory_path() / "hydrastore-fit-");
  const std::vector<formats::Link> hidden = LoadFold(data_set, fold, folder.path());
  store::Store store(folder.path(), Access::kWrite);
  align::WorkerPool pool;
  align::Engine engine(store, kPair, pool);
  engine.Run({.cache_bytes = Options().cache_bytes});

  const Truth truth = Number(store.Latest(), hidden);
  auto choices = Gather(engine.world(), truth);
  std::vector<Choice> all;
  for (const Side side : kSides) {
    // The orphans stand for the graph's own share of them. The engine's estimate of that takes in
    // the undecided too, which matters the more, the smaller it is.
    const double estimate = engine.world().statistics.generation().loose[side];
    const double loose = std::clamp(estimate * estimate, 0.01, 0.6);
    const auto alone = static_cast<double>(std::ranges::count_if(
        truth[side], [](const auto& known) { return known.second == kNoEntity; }));
    const double paired = static_cast<double>(truth[side].size()) - alone;
    for (auto& [entity, choice] : choices[side]) {
      choice.weight =
          (truth[side].at(entity) == kNoEntity ? loose / alone : (1 - loose) / paired) / 2;
      all.push_back(std::move(choice));
    }
  }
  return all;
}

}  // namespace hydrastore::bench
