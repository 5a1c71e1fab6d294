#include "align/encode/structure.h"

#include <algorithm>
#include <cmath>

#include "align/encode/encoder.h"
#include "align/encode/skip_gram.h"

namespace hydrastore::align {
namespace {

constexpr int kWalksInDoubt = 6;
constexpr int kWalksOtherwise = 1;
constexpr float kRoleWeight = 0.5F;

// A vector's length is its weight in its neighbours' sums, where a hub counts for less.
float Weight(std::size_t degree) { return std::pow(static_cast<float>(degree + 1), -0.1F); }

WalkVector AtLength(std::vector<float> values, float length) {
  Normalise(values);
  for (float& value : values) value *= length;
  return Quantise<store::kWalkSize>(values);
}

// The token of each entity and role, by side. A target's is its own number.
struct Vocabulary {
  explicit Vocabulary(const World& world);

  std::array<std::vector<WalkToken>, 2> entities;
  std::array<std::vector<WalkToken>, 2> roles;
  std::vector<EntityId> sources;  // By place; kNoEntity for a target that is alone.
  WalkToken size = 0;
};

Vocabulary::Vocabulary(const World& world) {
  while (size < world.entities.size(kTarget)) entities[kTarget].push_back(size++);
  sources.resize(size, kNoEntity);
  for (EntityId source = 0; source < world.entities.size(kSource); ++source) {
    const EntityId target = ConfidentMatch(world.beliefs.standing(kSource, source));
    const bool joins = target != kNoEntity && sources[target] == kNoEntity;
    entities[kSource].push_back(joins ? target : size++);
    (joins ? sources[target] : sources.emplace_back()) = source;
  }

  // A source's role is the same word as the target's role that stands for it best.
  constexpr float kLeastCorrespondence = 0.2F;
  for (const Side side : kSides) {
    while (roles[side].size() < world.entities.roles(side)) roles[side].push_back(size++);
  }
  std::vector<std::pair<float, WalkToken>> best(roles[kSource].size(), {kLeastCorrespondence, 0});
  for (const auto& [ours, theirs, count] : world.statistics.generation().correspondence) {
    const std::pair next(world.statistics.Correspondence(ours, theirs), roles[kTarget].at(theirs));
    if (next <= best.at(ours)) continue;
    best[ours] = next;
    roles[kSource][ours] = next.second;
  }
}

WalkGraph Join(const World& world, const Vocabulary& vocabulary, Batcher& batcher) {
  WalkGraph graph;
  const auto steps_from = [&](unsigned /*worker*/, WalkToken place) {
    std::vector<WalkGraph::Step> steps;
    const std::array ends = {vocabulary.sources[place],
                             place < world.entities.size(kTarget) ? place : kNoEntity};
    for (const Side side : kSides) {
      if (ends[side] == kNoEntity) continue;
      for (const Link& link : world.entities.node(side, ends[side]).links()) {
        steps.push_back(
            {vocabulary.entities[side].at(link.neighbour), vocabulary.roles[side].at(link.role)});
      }
    }
    return steps;
  };
  batcher.Map(Batcher::Numbers(vocabulary.sources.size()), steps_from,
              [&](WalkToken /*place*/, const auto& steps) { graph.AddPlace(steps); });
  return graph;
}

std::vector<WalkToken> Starts(const Vocabulary& vocabulary) {
  std::vector<WalkToken> starts;
  for (WalkToken place = 0; place < vocabulary.sources.size(); ++place) {
    const bool is_pair =
        place < vocabulary.entities[kTarget].size() && vocabulary.sources[place] != kNoEntity;
    starts.insert(starts.end(), is_pair ? kWalksOtherwise : kWalksInDoubt, place);
  }
  Random(starts.size()).Shuffle(starts);
  return starts;
}

}  // namespace

void TrainStructure(World& world, Batcher& batcher) {
  const Vocabulary vocabulary(world);
  const WalkGraph graph = Join(world, vocabulary, batcher);
  std::vector<TokenRow> rows = SkipGram(graph, vocabulary.size, Starts(vocabulary), batcher.pool());

  // Skip-gram leaves one direction common to all its vectors, which would grow with every sum.
  std::array<float, kTokenSize> mean{};
  for (const TokenRow& row : rows) {
    for (int at = 0; at < kTokenSize; ++at)
      mean[at] += row[at] / static_cast<float>(rows.size() + 1);
  }
  const auto centred = [&](WalkToken token) {
    std::vector<float> values(kTokenSize);
    std::ranges::transform(rows[token], mean, values.begin(), std::minus{});
    return values;
  };
  for (const Side side : kSides) {
    for (const WalkToken role : vocabulary.roles[side]) {
      world.dense.encoders.roles[side].push_back(AtLength(centred(role), kRoleWeight));
    }
    batcher.Map(
        batcher.All(side),
        [&](unsigned /*worker*/, EntityId entity) {
          const WalkToken place = vocabulary.entities[side][entity];
          const std::size_t degree = graph.steps(place).size();
          return degree == 0 ? WalkVector() : AtLength(centred(place), Weight(degree));
        },
        [&](EntityId entity, const WalkVector& walk) {
          world.dense.encodings[side].Replace(entity, {walk, {}});
        });
  }
}

WalkVector NewcomersWalkVector(const World& world, Side side, EntityId entity) {
  const EntityId counterpart = ConfidentMatch(world.beliefs.standing(side, entity));
  if (counterpart != kNoEntity) {
    const WalkVector& theirs = world.dense.encodings[Other(side)][counterpart].walk;
    if (!theirs.empty()) return theirs;
  }
  const Node& node = world.entities.node(side, entity);
  return AtLength(FoldIn(world, side, node), Weight(node.links().size()));
}

}  // namespace hydrastore::align
