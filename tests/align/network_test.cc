#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "align/encode/ranking.h"
#include "align/encode/whitening.h"
#include "align/random.h"

namespace hydrastore::align {
namespace {

std::vector<float> Noise(std::size_t size, Random& random, float scale = 1) {
  std::vector<float> values(size);
  for (float& value : values) value = scale * (2 * random.Fraction() - 1);
  return values;
}

std::vector<float> AllViewsInUse() {
  return InitialParameters({true, true, true, true, true, true});
}

float Loss(std::span<const float> parameters, const std::vector<Example>& examples,
           std::vector<float>* gradient = nullptr) {
  std::vector<const Example*> batch;
  batch.reserve(examples.size());
  for (const Example& example : examples) batch.push_back(&example);
  std::vector<float> unused(kParameterCount);
  return RankingLoss(parameters, batch, gradient != nullptr ? *gradient : unused);
}

TEST(Network, GradientsAgreeWithFiniteDifferences) {
  Random random(1);
  std::vector<Example> examples(5);
  for (Example& example : examples) {
    for (Features& features : example) {
      for (std::size_t view = 0; view < kViewCount; ++view) {
        if (random.Below(5) > 0)
          features[view] = Noise(IsTime(view) ? 3 : kLayout[view].size, random);
      }
    }
  }
  const std::vector<float> parameters = Noise(kParameterCount, random);
  std::vector<float> gradient(kParameterCount);
  ASSERT_GT(Loss(parameters, examples, &gradient), 0);

  int checked = 0;
  for (const ViewLayout& at : kLayout) {
    const std::array bounds = {at.gain,       at.frequencies, at.phases,
                               at.projection, at.integration, at.end};
    for (std::size_t block = 0; block + 1 < bounds.size(); ++block) {
      const std::size_t first = bounds[block];
      const std::size_t size = bounds[block + 1] - first;
      if (size == 0) continue;
      // Along the block's own gradient, and then along its first number, which is the linear wave.
      std::vector<float> along(&gradient[first], &gradient[first] + size);
      ASSERT_GT(Normalise(along), 0);
      for (const std::vector<float>& direction : {along, std::vector{1.F}}) {
        constexpr float kStep = 2e-3F;
        const auto loss_at = [&](float step) {
          std::vector<float> moved = parameters;
          for (std::size_t i = 0; i < direction.size(); ++i)
            moved[first + i] += step * direction[i];
          return Loss(moved, examples);
        };
        const float expected = Dot(direction, std::span(gradient).subspan(first));
        EXPECT_NEAR((loss_at(kStep) - loss_at(-kStep)) / (2 * kStep), expected,
                    5e-5 + 0.02 * std::abs(expected))
            << "the block at " << first;
      }
      ++checked;
    }
  }
  EXPECT_EQ(checked, 22);  // Six gains and integrations, four projections, and three sets of waves.
}

TEST(Network, LearnsWhichViewToTrust) {
  Random random(2);
  const auto make = [&] {
    std::vector<Example> examples(1000);
    for (auto& [source, target] : examples) {
      source[kYearView] = target[kYearView] = Noise(4, random);
      source[kLetterView] = Noise(kNameSize, random);
      target[kLetterView] = Noise(kNameSize, random);
    }
    return examples;
  };
  std::vector<float> parameters = AllViewsInUse();
  const std::vector<float> before = parameters;
  TrainRanking(make(), parameters);
  const std::vector<Example> unseen = make();
  EXPECT_LT(Loss(parameters, unseen), Loss(before, unseen) / 2);
  const ViewLayout& years = kLayout[kYearView];
  for (const std::size_t learnt : {years.frequencies + 5, years.phases + 5, years.projection}) {
    EXPECT_NE(parameters[learnt], before[learnt]);
  }
}

TEST(Network, AnEntityWithoutViewsHasNoVector) {
  const Features nothing;
  NetworkPass pass;
  EXPECT_TRUE(
      Quantise<store::kVectorSize>(pass.Forward(AllViewsInUse(), std::array{&nothing})).empty());
}

TEST(Whitening, TakesAwayWhatAllNamesShare) {
  Random random(3);
  const std::vector<float> common = Noise(384, random, 5);
  std::vector<std::vector<float>> names(1000, common);
  for (std::vector<float>& name : names) {
    for (float& value : name) value += random.Fraction();
  }
  const std::vector<float> whitening = FitWhitening(names);
  std::vector<float> respelt = names[0];
  for (float& value : respelt) value += random.Fraction() / 5;
  EXPECT_GT(Dot(Whiten(whitening, names[0]), Whiten(whitening, respelt)), 0.9);
  for (std::size_t other = 1; other < 20; ++other) {
    EXPECT_LT(Dot(Whiten(whitening, names[0]), Whiten(whitening, names[other])), 0.35);
  }
}

// Each instruction set that this processor has, against plain loops.
class EveryKernel : public testing::TestWithParam<const Kernels*> {
 protected:
  const Kernels& kernels = *GetParam();
  Random random{4};
};

TEST_P(EveryKernel, Multiplies) {
  const std::vector<float> a = Noise(37 * 21, random);
  const std::vector<float> b = Noise(37 * 19, random);
  std::vector<float> sum(21 * 19, 1);
  kernels.multiply(2, {a.data(), 37, 21, true}, {b.data(), 37, 19}, sum.data());
  for (std::size_t at = 0; at < sum.size(); ++at) {
    EXPECT_NEAR(
        sum[at],
        1 + 2 * Dot(std::span(a).subspan(at % 21 * 37, 37), std::span(b).subspan(at / 21 * 37)),
        1e-4);
  }
}

TEST_P(EveryKernel, AveragesTime2Vec) {
  const std::vector<float> frequencies = Noise(kWaves, random, 50);
  const std::vector<float> phases = Noise(kWaves, random);
  const std::vector<float> times = Noise(3, random);
  std::vector<float> mean(kWaves);
  kernels.mean_wave({frequencies.data(), phases.data(), times.data(), times.size()}, mean.data());
  for (int wave = 0; wave < kWaves; ++wave) {
    double sum = 0;
    for (const double time : times) {
      const double turns = frequencies[wave] * time + phases[wave];
      sum += wave == 0 ? turns : std::cos(2 * std::numbers::pi * turns);
    }
    EXPECT_NEAR(mean[wave], sum / 3, 1e-4);
  }
}

TEST_P(EveryKernel, StepsDownTheSkipGramLoss) {
  const std::vector<float> before = Noise(kTokenSize * (1 + kContexts), random, 0.5F);
  const auto loss = [](std::span<const float> rows) {
    double sum = 0;
    for (int at = 1; at <= kContexts; ++at) {
      const double score = Dot(rows.first(kTokenSize), rows.subspan(at * kTokenSize));
      sum += std::log1p(std::exp(at == 1 ? -score : score));
    }
    return sum;
  };
  std::vector<float> after = before;
  std::array<float*, kContexts> contexts{};
  for (int at = 0; at < kContexts; ++at) contexts[at] = &after[(at + 1) * kTokenSize];
  kernels.learn(after.data(), contexts.data(), 1);
  for (std::size_t at = 0; at < before.size(); ++at) {
    std::vector<float> up = before;
    std::vector<float> down = before;
    up[at] += 0.01F;
    down[at] -= 0.01F;
    EXPECT_NEAR(before[at] - after[at], (loss(up) - loss(down)) / 0.02, 1e-3);
  }
}

TEST_P(EveryKernel, MultipliesBytesWithoutOverflow) {
  std::array<std::int8_t, kQuantisedSize> a{};
  a.fill(-127);
  auto b = a;
  b.back() = 3;
  EXPECT_EQ(kernels.dot(a.data(), b.data()), 127 * 127 * 127 - 3 * 127);
}

INSTANTIATE_TEST_SUITE_P(, EveryKernel, testing::ValuesIn(SupportedKernels()),
                         [](const auto& each) { return each.param->name; });

}  // namespace
}  // namespace hydrastore::align
