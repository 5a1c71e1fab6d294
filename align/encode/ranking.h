#pragma once

#include <array>
#include <span>
#include <vector>

#include "align/encode/network.h"

// Trains the network to put the two entities of a known pair nearer to each other than to others.
namespace hydrastore::align {

using Example = std::array<Features, 2>;  // By Side.

// The margin ranking loss of a batch, in which each entity's rival is the nearest entity of the
// other side's other pairs. Adds to `gradient`.
float RankingLoss(std::span<const float> parameters, std::span<const Example* const> batch,
                  std::span<float> gradient);

// Minimises it by Adam.
void TrainRanking(std::span<const Example> examples, std::span<float> parameters);

}  // namespace hydrastore::align
