#pragma once

#include <array>
#include <span>
#include <vector>

#include "align/encode/kernels.h"
#include "align/encode/walks.h"
#include "align/worker_pool.h"

namespace hydrastore::align {

struct alignas(64) TokenRow : std::array<float, kTokenSize> {};

// Walks once from each of `starts`, and returns the skip-gram vector of each token below `tokens`.
// The result does not depend on the number of threads.
std::vector<TokenRow> SkipGram(const WalkGraph& graph, WalkToken tokens,
                               std::span<const WalkToken> starts, WorkerPool& pool);

}  // namespace hydrastore::align
