#include "align/encode/ranking.h"

#include <algorithm>
#include <cmath>

#include "align/random.h"
#include "align/types.h"

namespace hydrastore::align {
namespace {

constexpr float kMargin = 0.2F;
constexpr std::size_t kBatchPairs = 256;
constexpr int kEpochs = 4;
constexpr std::size_t kSize = store::kVectorSize;

// The matrices have many numbers, each of which needs to move only a little.
std::vector<float> LearningRates() {
  std::vector<float> rates(kParameterCount, 0.001F);
  for (const ViewLayout& at : kLayout) {
    std::fill(&rates[at.gain], &rates[at.projection], 0.02F);
  }
  return rates;
}

class Adam {
 public:
  void Step(std::span<const float> gradient, std::span<float> parameters) {
    constexpr float kMeanDecay = 0.9F;
    constexpr float kSquareDecay = 0.99F;
    ++steps_;
    const float unbias =
        std::sqrt(1 - std::pow(kSquareDecay, steps_)) / (1 - std::pow(kMeanDecay, steps_));
    for (std::size_t at = 0; at < kParameterCount; ++at) {
      means_[at] += (1 - kMeanDecay) * (gradient[at] - means_[at]);
      squares_[at] += (1 - kSquareDecay) * (gradient[at] * gradient[at] - squares_[at]);
      parameters[at] -= rates_[at] * unbias * means_[at] / (std::sqrt(squares_[at]) + 1e-6F);
    }
  }

 private:
  std::vector<float> rates_ = LearningRates();
  std::vector<float> means_ = std::vector<float>(kParameterCount);
  std::vector<float> squares_ = means_;
  float steps_ = 0;
};

}  // namespace

float RankingLoss(std::span<const float> parameters, std::span<const Example* const> batch,
                  std::span<float> gradient) {
  const std::size_t pairs = batch.size();
  if (pairs < 2) return 0;
  std::vector<const Features*> entities;
  for (const Side side : kSides) {
    for (const Example* example : batch) entities.push_back(&(*example)[side]);
  }
  NetworkPass pass;
  const std::span<const float> vectors = pass.Forward(parameters, entities);
  const auto columns = static_cast<std::ptrdiff_t>(pairs);
  std::vector<float> cosines(pairs * pairs);
  BestKernels().multiply(1, {vectors.data(), kSize, columns, true},
                         {&vectors[pairs * kSize], kSize, columns}, cosines.data());

  float loss = 0;
  std::vector<float> by_vectors(vectors.size());
  const float share = 1 / static_cast<float>(2 * pairs);
  const auto add_cosine = [&](std::size_t a, std::size_t b, float weight) {
    for (std::size_t at = 0; at < kSize; ++at) {
      by_vectors[a * kSize + at] += weight * vectors[b * kSize + at];
      by_vectors[b * kSize + at] += weight * vectors[a * kSize + at];
    }
  };
  for (const Side side : kSides) {
    for (std::size_t pair = 0; pair < pairs; ++pair) {
      const auto cosine = [&](std::size_t other) {
        return cosines[side == kSource ? other * pairs + pair : pair * pairs + other];
      };
      std::size_t rival = pair == 0 ? 1 : 0;
      for (std::size_t other = 0; other < pairs; ++other) {
        if (other != pair && cosine(other) > cosine(rival)) rival = other;
      }
      const float shortfall = kMargin - cosine(pair) + cosine(rival);
      if (shortfall <= 0) continue;
      loss += share * shortfall;
      add_cosine(side * pairs + pair, Other(side) * pairs + pair, -share);
      add_cosine(side * pairs + pair, Other(side) * pairs + rival, share);
    }
  }
  pass.Backward(parameters, entities, by_vectors, gradient);
  return loss;
}

void TrainRanking(std::span<const Example> examples, std::span<float> parameters) {
  std::vector<const Example*> order;
  for (const Example& example : examples) order.push_back(&example);
  Random random(order.size());
  Adam adam;
  std::vector<float> gradient;
  for (int epoch = 0; epoch < kEpochs; ++epoch) {
    random.Shuffle(order);
    for (std::size_t first = 0; first < order.size(); first += kBatchPairs) {
      gradient.assign(kParameterCount, 0);
      const auto batch =
          std::span(order).subspan(first, std::min(kBatchPairs, order.size() - first));
      RankingLoss(parameters, batch, gradient);
      adam.Step(gradient, parameters);
    }
  }
}

}  // namespace hydrastore::align
