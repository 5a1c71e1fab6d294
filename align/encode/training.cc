#include "align/encode/training.h"

#include <utility>

#include "align/encode/encoder.h"
#include "align/encode/ranking.h"
#include "align/encode/structure.h"
#include "align/encode/whitening.h"
#include "align/random.h"

namespace hydrastore::align {
namespace {

constexpr std::size_t kMaxExamples = 4096;
constexpr std::size_t kLandmarks = 1024;  // On each side.

std::vector<float> LearnWhitening(const World& world) {
  std::vector<std::vector<float>> sample;
  for (const Side side : kSides) {
    const std::size_t wanted =
        sample.size() + std::min<std::size_t>(kLandmarks, world.entities.name_vectors(side));
    for (EntityId entity = 0; entity < world.entities.size(side) && sample.size() < wanted;
         ++entity) {
      std::vector<float> given = world.entities.ReadNameVector(side, entity);
      if (!given.empty()) sample.push_back(std::move(given));
    }
  }
  return FitWhitening(sample);
}

// A view that one graph lacks could only blur the other's vectors.
std::array<bool, kViewCount> SharedViews(const World& world, Batcher& batcher) {
  std::array<std::array<bool, kViewCount>, 2> seen{};
  for (const Side side : kSides) {
    batcher.Map(
        EvenSample(batcher.All(side), kLandmarks),
        [&](unsigned /*worker*/, EntityId entity) {
          return Describe(world, side, entity, world.entities.node(side, entity));
        },
        [&](EntityId /*entity*/, const Features& features) {
          for (std::size_t view = 0; view < kViewCount; ++view) {
            seen[side][view] |= !features[view].empty();
          }
        });
  }
  std::ranges::transform(seen[kSource], seen[kTarget], seen[kSource].begin(), std::logical_and{});
  return seen[kSource];
}

std::vector<Example> Examples(const World& world, Batcher& batcher) {
  std::vector<Example> examples;
  batcher.Map(
      EvenSample(ConfidentSources(world), kMaxExamples),
      [&](unsigned /*worker*/, EntityId source) {
        const EntityId target = ConfidentMatch(world.beliefs.standing(kSource, source));
        return Example{Describe(world, kSource, source, world.entities.node(kSource, source)),
                       Describe(world, kTarget, target, world.entities.node(kTarget, target))};
      },
      [&](EntityId /*source*/, Example example) { examples.push_back(std::move(example)); });
  return examples;
}

}  // namespace

void TrainEncoders(World& world, Batcher& batcher) {
  store::Encoders& encoders = world.dense.encoders;
  world.dense.ResetEncoders();
  if (world.stages.structure) TrainStructure(world, batcher);
  encoders.whitening = LearnWhitening(world);
  encoders.parameters = InitialParameters(SharedViews(world, batcher));
  TrainRanking(Examples(world, batcher), encoders.parameters);
  for (const Side side : kSides) {
    batcher.Map(
        EvenSample(batcher.All(side), kLandmarks),
        [&](unsigned /*worker*/, EntityId entity) {
          return Encode(world, side, entity, world.entities.node(side, entity));
        },
        [&](EntityId /*entity*/, const Vector& vector) {
          encoders.landmarks[side].push_back(vector);
        });
  }
}

}  // namespace hydrastore::align
