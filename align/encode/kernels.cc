#include "align/encode/kernels.h"

#include <Eigen/Core>

namespace hydrastore::align {
namespace {

using WaveArray = Eigen::Array<float, kWaves, 1>;
using TokenVector = Eigen::Matrix<float, kTokenSize, 1>;

constexpr float kTurn = 6.2831853F;

void Multiply(float scale, Factor a, Factor b, float* sum) {
  const auto left = Eigen::MatrixXf::Map(a.data, a.rows, a.columns);
  const auto right = Eigen::MatrixXf::Map(b.data, b.rows, b.columns);
  auto product = Eigen::MatrixXf::Map(sum, a.transposed ? a.columns : a.rows,
                                      b.transposed ? b.rows : b.columns);
  if (a.transposed) {
    product.noalias() += scale * left.transpose() * right;
  } else if (b.transposed) {
    product.noalias() += scale * left * right.transpose();
  } else {
    product.noalias() += scale * left * right;
  }
}

WaveArray Turns(Waves waves, float time) {
  return WaveArray::Map(waves.frequencies) * time + WaveArray::Map(waves.phases);
}

WaveArray Radians(const WaveArray& turns) { return kTurn * (turns - turns.rint()); }

void MeanWave(Waves waves, float* mean) {
  WaveArray sum = WaveArray::Zero();
  float linear = 0;
  for (std::size_t at = 0; at < waves.count; ++at) {
    const WaveArray turns = Turns(waves, waves.times[at]);
    sum += Radians(turns).cos();
    linear += turns[0];
  }
  sum[0] = linear;
  WaveArray::Map(mean) = sum / static_cast<float>(waves.count);
}

void WaveGradient(Waves waves, const float* by_mean, float* by_frequency, float* by_phase) {
  const WaveArray by_wave = WaveArray::Map(by_mean) / static_cast<float>(waves.count);
  for (std::size_t at = 0; at < waves.count; ++at) {
    WaveArray by_turns = -kTurn * Radians(Turns(waves, waves.times[at])).sin() * by_wave;
    by_turns[0] = by_wave[0];
    WaveArray::Map(by_frequency) += by_turns * waves.times[at];
    WaveArray::Map(by_phase) += by_turns;
  }
}

void Learn(float* centre, float* const* contexts, float rate) {
  const TokenVector ours = TokenVector::Map(centre);
  Eigen::Array<float, kContexts, 1> steps;
  for (int at = 0; at < kContexts; ++at) steps[at] = ours.dot(TokenVector::Map(contexts[at]));
  steps = -rate * steps.logistic();
  steps[0] += rate;
  TokenVector moved = ours;
  for (int at = 0; at < kContexts; ++at) {
    auto theirs = TokenVector::Map(contexts[at]);
    moved += steps[at] * theirs;
    theirs += steps[at] * ours;
  }
  TokenVector::Map(centre) = moved;
}

// Widened first, as that is the form in which compilers find the multiply-add instruction.
std::int32_t Dot(const std::int8_t* a, const std::int8_t* b) {
  std::int16_t left[kQuantisedSize];
  std::int16_t right[kQuantisedSize];
  for (int at = 0; at < kQuantisedSize; ++at) left[at] = std::int16_t{a[at]};
  for (int at = 0; at < kQuantisedSize; ++at) right[at] = std::int16_t{b[at]};
  std::int32_t sum = 0;
  for (int at = 0; at < kQuantisedSize; ++at) sum += left[at] * right[at];
  return sum;
}

}  // namespace

const Kernels HYDRASTORE_KERNELS = {
    HYDRASTORE_KERNELS_NAME, Multiply, MeanWave, WaveGradient, Learn, Dot};

}  // namespace hydrastore::align
