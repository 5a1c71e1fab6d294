#include "align/encode/whitening.h"

#include <Eigen/Cholesky>

#include "align/encode/network.h"
#include "align/random.h"

namespace hydrastore::align {
namespace {

constexpr Eigen::Index kSize = kNameSize;

// Adds the numbers up under random signs, which keeps cosines roughly as they are.
Eigen::VectorXf Fold(std::span<const float> given) {
  Eigen::VectorXd folded = Eigen::VectorXd::Zero(kSize);
  Random random(0);
  for (Eigen::Index at = 0; at < std::ssize(given); ++at) {
    folded[at % kSize] += random.Below(2) == 0 ? given[at] : -given[at];
  }
  return folded.normalized().cast<float>();
}

}  // namespace

std::vector<float> FitWhitening(std::span<const std::vector<float>> sample) {
  if (sample.empty()) return {};
  Eigen::MatrixXf folded(kSize, sample.size());
  for (Eigen::Index at = 0; at < folded.cols(); ++at) folded.col(at) = Fold(sample[at]);

  // A small sample is trusted only in part.
  const auto count = static_cast<float>(sample.size());
  std::vector<float> whitening(kSize + kSize * kSize);
  auto mean = Eigen::VectorXf::Map(whitening.data(), kSize);
  mean = folded.rowwise().sum() / (count + 1);
  folded.colwise() -= mean;
  Eigen::MatrixXf covariance = folded * folded.transpose() / count;
  covariance.diagonal().array() += covariance.trace() * (0.1F / kSize + 4 / count) + 1e-12F;
  Eigen::MatrixXf::Map(&whitening[kSize], kSize, kSize) =
      covariance.llt().matrixL().solve(Eigen::MatrixXf::Identity(kSize, kSize));
  return whitening;
}

std::vector<float> Whiten(std::span<const float> whitening, std::span<const float> given) {
  if (whitening.empty() || given.empty()) return {};
  const Eigen::VectorXf centred = Fold(given) - Eigen::VectorXf::Map(whitening.data(), kSize);
  std::vector<float> white(kSize);
  BestKernels().multiply(1, {&whitening[kSize], kSize, kSize}, {centred.data(), kSize, 1},
                         white.data());
  Normalise(white);
  return white;
}

}  // namespace hydrastore::align
