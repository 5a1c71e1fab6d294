#pragma once

#include <span>
#include <vector>

// Brings name vectors of any length to kNameSize numbers that are centred and uncorrelated, so that
// unrelated names have a cosine near 0, whichever model made them.
namespace hydrastore::align {

// Empty if the sample is.
std::vector<float> FitWhitening(std::span<const std::vector<float>> sample);

// Of length 1. Empty if either argument is.
std::vector<float> Whiten(std::span<const float> whitening, std::span<const float> given);

}  // namespace hydrastore::align
