#include "align/encode/encoder.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

#include "align/encode/whitening.h"
#include "align/intersect.h"
#include "align/random.h"

namespace hydrastore::align {
namespace {

// Far years are drawn in, so that none drowns the others in Time2Vec's linear term.
float Centuries(Date date) {
  constexpr double kFarthest = 5000;
  const double years = std::clamp(static_cast<double>(date.year() - 2000), -kFarthest, kFarthest);
  const double months = std::max(date.month() - 1, 0) + std::max(date.day() - 1, 0) / 31.0;
  return static_cast<float>((years + months / 12) / 100);
}

// Each trigram adds its weight, under a random sign, at a few random places.
std::vector<float> HashedLetters(const Label& label) {
  constexpr int kPlaces = 4;
  std::vector<float> letters(label.names.empty() ? 0 : kNameSize);
  for (const Name& name : label.names) {
    for (const WeightedToken& trigram : name.trigrams) {
      Random random(trigram.key());
      for (int place = 0; place < kPlaces; ++place) {
        const std::uint32_t slot = random.Below(2 * kNameSize);
        letters[slot / 2] += slot % 2 == 0 ? trigram.weight : -trigram.weight;
      }
    }
  }
  return letters;
}

float Hubness(const World& world, Side side, EntityId entity) {
  return world.dense.hubness[side].Get(entity, [&] {
    constexpr std::size_t kNeighbours = 10;
    const Vector& vector = world.dense.encodings[side][entity].vector;
    std::vector<float> cosines;
    cosines.reserve(world.dense.encoders.landmarks[Other(side)].size());
    for (const Vector& landmark : world.dense.encoders.landmarks[Other(side)]) {
      cosines.push_back(Cosine(vector, landmark));
    }
    std::array<float, kNeighbours> nearest{};
    std::ranges::partial_sort_copy(cosines, nearest, std::greater{});
    return std::reduce(nearest.begin(), nearest.end()) / kNeighbours;
  });
}

}  // namespace

std::array<std::vector<float>, 3> ActiveTimes(std::span<const Fact> facts) {
  std::array<std::vector<float>, 3> times;
  auto& [years, months, days] = times;
  for (const Fact& fact : facts) {
    for (const Date date : {fact.start, fact.end == fact.start ? Date() : fact.end}) {
      if (date.known()) years.push_back(Centuries(date.Year()));
      if (date.month() != 0) months.push_back(Centuries(date.Month()));
      if (date.day() != 0) days.push_back(Centuries(date));
    }
  }
  for (std::vector<float>& active : times) SortUnique(active);
  return times;
}

std::vector<float> FoldIn(const World& world, Side side, const Node& node) {
  const std::vector<WalkVector>& roles = world.dense.encoders.roles[side];
  std::vector<float> sum(kTokenSize);
  for (const Link& link : node.links()) {
    AddTo(sum, world.dense.encodings[side][link.neighbour].walk);
  }
  for (const auto [role, neighbours] : node.roles()) {
    if (role < roles.size()) AddTo(sum, roles[role]);
  }
  if (Normalise(sum) == 0) sum.clear();
  return sum;
}

std::span<const float> NameVector(const World& world, Side side, EntityId entity) {
  const std::vector<float>& whitening = world.dense.encoders.whitening;
  if (whitening.empty()) return {};
  return world.dense.name_vectors[side].Get(
      entity, [&] { return Whiten(whitening, world.entities.ReadNameVector(side, entity)); });
}

Features Describe(const World& world, Side side, EntityId entity, const Node& node) {
  Features features;
  if (world.stages.structure) features[kStructureView] = FoldIn(world, side, node);
  if (world.stages.time) std::ranges::move(ActiveTimes(node.facts()), &features[kYearView]);
  features[kLetterView] = HashedLetters(world.entities.label(side, entity));
  const std::span<const float> given = NameVector(world, side, entity);
  features[kNameVectorView].assign(given.begin(), given.end());
  return features;
}

Vector Encode(const World& world, Side side, EntityId entity, const Node& node) {
  thread_local NetworkPass pass;
  const Features features = Describe(world, side, entity, node);
  const std::array batch = {&features};
  return Quantise<store::kVectorSize>(pass.Forward(world.dense.encoders.parameters, batch));
}

float Csls(const World& world, EntityId source, EntityId target) {
  return Csls(world, source, target, world.dense.encodings[kTarget][target].vector);
}

float Csls(const World& world, EntityId source, EntityId target, const Vector& projection) {
  return 2 * Cosine(world.dense.encodings[kSource][source].vector, projection) -
         Hubness(world, kSource, source) - Hubness(world, kTarget, target);
}

}  // namespace hydrastore::align
