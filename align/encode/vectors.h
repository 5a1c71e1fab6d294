#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "align/encode/kernels.h"
#include "store/dense.h"

namespace hydrastore::align {

using store::Vector;
using store::WalkVector;
static_assert(store::kWalkSize == kTokenSize && store::kVectorSize == kQuantisedSize);

// Those that this processor can run, the fastest last.
std::vector<const Kernels*> SupportedKernels();

inline const Kernels& BestKernels() {
  static const Kernels& best = *SupportedKernels().back();
  return best;
}

float Dot(std::span<const float> a, std::span<const float> b);

// Scales `values` to length 1, unless they are all 0, and returns the length that they had.
float Normalise(std::span<float> values);

template <std::size_t size>
store::Quantised<size> Quantise(std::span<const float> values) {
  store::Quantised<size> quantised;
  for (const float value : values)
    quantised.scale = std::max(quantised.scale, std::abs(value) / 127);
  if (quantised.empty()) return quantised;
  for (std::size_t at = 0; at < size; ++at) {
    const float steps = values[at] / quantised.scale;
    quantised.values[at] = static_cast<std::int8_t>(steps + std::copysign(0.5F, steps));
  }
  return quantised;
}

template <std::size_t size>
void AddTo(std::span<float> sum, const store::Quantised<size>& vector) {
  const store::Quantised<size> copy = vector;  // Bytes might overlap the sum, which stops SIMD.
  for (std::size_t at = 0; at < size; ++at) sum[at] += copy.scale * copy.values[at];
}

inline float Cosine(const Vector& a, const Vector& b) {
  return a.scale * b.scale *
         static_cast<float>(BestKernels().dot(a.values.data(), b.values.data()));
}

}  // namespace hydrastore::align
