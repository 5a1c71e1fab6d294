#include "align/encode/vectors.h"

#include <numeric>

namespace hydrastore::align {

std::vector<const Kernels*> SupportedKernels() {
  std::vector supported = {&kPortableKernels};
#ifdef __x86_64__
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma")) return supported;
  supported.push_back(&kAvx2Kernels);
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl")) {
    supported.push_back(&kAvx512Kernels);
  }
#endif
  return supported;
}

float Dot(std::span<const float> a, std::span<const float> b) {
  return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.F);
}

float Normalise(std::span<float> values) {
  const float length = std::sqrt(Dot(values, values));
  if (length == 0) return 0;
  for (float& value : values) value /= length;
  return length;
}

}  // namespace hydrastore::align
