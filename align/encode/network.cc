#include "align/encode/network.h"

#include <algorithm>
#include <cmath>

#include "align/random.h"

namespace hydrastore::align {
namespace {

Factor Matrix(const float* data, std::size_t rows, std::size_t columns) {
  return {data, static_cast<std::ptrdiff_t>(rows), static_cast<std::ptrdiff_t>(columns)};
}

Factor Transposed(Factor matrix) {
  matrix.transposed = true;
  return matrix;
}

Waves WavesOf(std::span<const float> parameters, const ViewLayout& at,
              std::span<const float> times) {
  return {&parameters[at.frequencies], &parameters[at.phases], times.data(), times.size()};
}

// Evenly spread, up to the wave that tells neighbouring years, months or days apart.
void InitialWaves(std::size_t view, std::span<float> parameters) {
  constexpr std::array<float, 3> kInACentury = {100, 1200, 37'200};
  const ViewLayout& at = kLayout[view];
  Random random(view);
  parameters[at.frequencies] = 0.1F;
  for (int wave = 1; wave < kWaves; ++wave) {
    const float rank = (static_cast<float>(wave) - random.Fraction()) / (kWaves - 1);
    parameters[at.frequencies + wave] = kInACentury[view - kYearView] / 2 * rank;
    parameters[at.phases + wave] = random.Fraction();
  }
}

}  // namespace

std::vector<float> InitialParameters(const std::array<bool, kViewCount>& in_use) {
  std::vector<float> parameters(kParameterCount);
  std::size_t output = 0;
  for (std::size_t view = 0; view < kViewCount; ++view) {
    if (!in_use[view]) continue;
    const ViewLayout& at = kLayout[view];
    parameters[at.gain] = IsTime(view) ? 0.5F : 1;
    if (IsTime(view)) InitialWaves(view, parameters);
    for (std::size_t input = 0; input < at.size; ++input) {
      if (at.projection != at.integration) parameters[at.projection + input * (at.size + 1)] = 1;
      parameters[at.integration + input * store::kVectorSize + output++ % store::kVectorSize] = 1;
    }
  }
  return parameters;
}

void NetworkPass::UnitColumns::Normalise(std::size_t count) {
  const std::size_t size = values.size() / count;
  lengths.resize(count);
  for (std::size_t column = 0; column < count; ++column) {
    lengths[column] = align::Normalise(std::span(values).subspan(column * size, size));
  }
}

void NetworkPass::UnitColumns::Backward(std::span<float> gradient) const {
  const std::size_t size = values.size() / lengths.size();
  for (std::size_t column = 0; column < lengths.size(); ++column) {
    const auto unit = std::span(values).subspan(column * size, size);
    const auto by_unit = gradient.subspan(column * size, size);
    const float along = Dot(unit, by_unit);
    const float scale = lengths[column] == 0 ? 0 : 1 / lengths[column];
    for (std::size_t at = 0; at < size; ++at)
      by_unit[at] = scale * (by_unit[at] - along * unit[at]);
  }
}

std::span<const float> NetworkPass::Forward(std::span<const float> parameters,
                                            std::span<const Features* const> batch) {
  const Kernels& kernels = BestKernels();
  vectors_.values.assign(store::kVectorSize * batch.size(), 0);
  for (std::size_t view = 0; view < kViewCount; ++view) {
    const ViewLayout& at = kLayout[view];
    std::vector<float>& inputs = inputs_[view];
    std::vector<float>& outputs = views_[view].values;
    outputs.clear();
    const auto lacks = [view](const Features* entity) { return (*entity)[view].empty(); };
    if (parameters[at.gain] == 0 || std::ranges::all_of(batch, lacks)) continue;

    inputs.assign(at.size * batch.size(), 0);
    for (std::size_t entity = 0; entity < batch.size(); ++entity) {
      const std::vector<float>& raw = (*batch[entity])[view];
      if (IsTime(view) && !raw.empty()) {
        kernels.mean_wave(WavesOf(parameters, at, raw), &inputs[entity * at.size]);
      } else {
        std::ranges::copy(raw, &inputs[entity * at.size]);
      }
    }
    if (at.projection == at.integration) {
      outputs = inputs;
    } else {
      outputs.resize(inputs.size());
      kernels.multiply(1, Matrix(&parameters[at.projection], at.size, at.size),
                       Matrix(inputs.data(), at.size, batch.size()), outputs.data());
    }
    views_[view].Normalise(batch.size());
    kernels.multiply(parameters[at.gain],
                     Matrix(&parameters[at.integration], store::kVectorSize, at.size),
                     Matrix(outputs.data(), at.size, batch.size()), vectors_.values.data());
  }
  vectors_.Normalise(batch.size());
  return vectors_.values;
}

void NetworkPass::Backward(std::span<const float> parameters,
                           std::span<const Features* const> batch, std::span<float> by_vectors,
                           std::span<float> gradient) {
  const Kernels& kernels = BestKernels();
  vectors_.Backward(by_vectors);
  const Factor by_sums = Matrix(by_vectors.data(), store::kVectorSize, batch.size());
  for (std::size_t view = 0; view < kViewCount; ++view) {
    const std::vector<float>& outputs = views_[view].values;
    if (outputs.empty()) continue;
    const ViewLayout& at = kLayout[view];
    const auto columns = [&](const std::vector<float>& values) {
      return Matrix(values.data(), at.size, batch.size());
    };
    const float gain = parameters[at.gain];
    kernels.multiply(gain, by_sums, Transposed(columns(outputs)), &gradient[at.integration]);
    std::vector<float> by_outputs(outputs.size());
    kernels.multiply(gain,
                     Transposed(Matrix(&parameters[at.integration], store::kVectorSize, at.size)),
                     by_sums, by_outputs.data());
    gradient[at.gain] += Dot(by_outputs, outputs) / gain;
    if (at.projection == at.integration) continue;

    views_[view].Backward(by_outputs);
    kernels.multiply(1, columns(by_outputs), Transposed(columns(inputs_[view])),
                     &gradient[at.projection]);
    if (!IsTime(view)) continue;

    std::vector<float> by_means(outputs.size());
    kernels.multiply(1, Transposed(Matrix(&parameters[at.projection], at.size, at.size)),
                     columns(by_outputs), by_means.data());
    for (std::size_t entity = 0; entity < batch.size(); ++entity) {
      const std::vector<float>& times = (*batch[entity])[view];
      if (times.empty()) continue;
      kernels.wave_gradient(WavesOf(parameters, at, times), &by_means[entity * at.size],
                            &gradient[at.frequencies], &gradient[at.phases]);
    }
  }
}

}  // namespace hydrastore::align
