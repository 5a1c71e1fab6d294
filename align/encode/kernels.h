#pragma once

#include <cstddef>
#include <cstdint>

// The inner loops of the dense stages. kernels.cc is compiled once for each instruction set, so
// nothing but plain data crosses this header: an inline function that two of those objects shared
// could bring AVX-512 to a processor without it.
namespace hydrastore::align {

inline constexpr int kWaves = 32;      // Time2Vec's outputs, the first of them linear.
inline constexpr int kTokenSize = 64;  // A skip-gram vector.
inline constexpr int kContexts = 4;    // One true context, and the rest drawn at random.
inline constexpr int kQuantisedSize = 128;

// A matrix that is stored column by column, perhaps to be read as its transpose.
struct Factor {
  const float* data;
  std::ptrdiff_t rows;
  std::ptrdiff_t columns;
  bool transposed = false;
};

// Frequencies and phases are in turns, not radians, so that whole turns can be dropped exactly.
struct Waves {
  const float* frequencies;
  const float* phases;
  const float* times;
  std::size_t count;
};

struct Kernels {
  const char* name;
  // sum += scale * a * b. At most one of the two is transposed.
  void (*multiply)(float scale, Factor a, Factor b, float* sum);
  // The mean of Time2Vec over the times.
  void (*mean_wave)(Waves waves, float* mean);
  // Adds the gradient by the frequencies and by the phases, given that by the mean.
  void (*wave_gradient)(Waves waves, const float* by_mean, float* by_frequency, float* by_phase);
  // One step of skip-gram with negative sampling.
  void (*learn)(float* centre, float* const* contexts, float rate);
  std::int32_t (*dot)(const std::int8_t* a, const std::int8_t* b);
};

extern const Kernels kPortableKernels;
extern const Kernels kAvx2Kernels;
extern const Kernels kAvx512Kernels;

}  // namespace hydrastore::align
