#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "align/encode/vectors.h"

// The trained part of the encoders. Each view of an entity is projected and scaled to length 1, and
// one linear layer over them all gives the entity's vector.
namespace hydrastore::align {

enum ViewKind : std::uint8_t {
  kStructureView,
  kYearView,
  kMonthView,
  kDayView,
  kLetterView,
  kNameVectorView,
};
inline constexpr std::size_t kViewCount = 6;
inline constexpr std::size_t kNameSize = 96;

constexpr bool IsTime(std::size_t view) { return view >= kYearView && view <= kDayView; }

// By view: its raw vector or, for time, its active times in centuries. Empty where there is none.
using Features = std::array<std::vector<float>, kViewCount>;

// Where one view's parameters lie among all of them.
struct ViewLayout {
  std::size_t size;
  std::size_t gain;         // One number. A view whose gain is 0 is not in use.
  std::size_t frequencies;  // For time alone, like the phases.
  std::size_t phases;
  std::size_t projection;   // A square matrix, which names do without.
  std::size_t integration;  // The view's columns of the last layer.
  std::size_t end;
};

inline constexpr auto kLayout = [] {
  std::array<ViewLayout, kViewCount> layout{};
  std::size_t next = 0;
  const auto take = [&next](std::size_t count) { return (next += count) - count; };
  for (std::size_t view = 0; view < kViewCount; ++view) {
    const std::size_t waves = IsTime(view) ? kWaves : 0;
    const std::size_t projected = view == kStructureView ? kTokenSize : waves;
    const std::size_t size = projected > 0 ? projected : kNameSize;
    layout[view] = {size,
                    take(1),
                    take(waves),
                    take(waves),
                    take(projected * projected),
                    take(store::kVectorSize * size),
                    next};
  }
  return layout;
}();
inline constexpr std::size_t kParameterCount = kLayout.back().end;

// Parameters under which the views in use pass through as they are, side by side.
std::vector<float> InitialParameters(const std::array<bool, kViewCount>& in_use);

// A pass over a batch of entities. It keeps its buffers for the next.
class NetworkPass {
 public:
  // Returns the entities' vectors, one after another. That of an entity without views is all 0.
  std::span<const float> Forward(std::span<const float> parameters,
                                 std::span<const Features* const> batch);

  // Follows Forward, with the same arguments. Adds to `gradient`, given the gradient by the
  // vectors, which it uses up.
  void Backward(std::span<const float> parameters, std::span<const Features* const> batch,
                std::span<float> by_vectors, std::span<float> gradient);

  // The batch's views as the last layer saw them; empty for one that none of them has.
  [[nodiscard]] std::span<const float> view(std::size_t kind) const { return views_[kind].values; }

 private:
  // Columns of length 1, and the lengths that they had.
  struct UnitColumns {
    void Normalise(std::size_t count);
    void Backward(std::span<float> gradient) const;

    std::vector<float> values;
    std::vector<float> lengths;
  };

  std::array<std::vector<float>, kViewCount> inputs_;
  std::array<UnitColumns, kViewCount> views_;
  UnitColumns vectors_;
};

}  // namespace hydrastore::align
