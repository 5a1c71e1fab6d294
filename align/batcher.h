#pragma once

#include <algorithm>
#include <functional>
#include <numeric>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "align/worker_pool.h"
#include "align/world.h"

namespace hydrastore::align {

using Batch = std::span<const EntityId>;

// Cuts work into batches of a fixed size. Between two, the caches may be emptied to keep memory
// within bounds, so no reference into them outlives a batch.
class Batcher {
 public:
  Batcher(const World& world, WorkerPool& pool, std::function<void()> between_batches)
      : world_(world), pool_(pool), between_batches_(std::move(between_batches)) {}

  [[nodiscard]] WorkerPool& pool() const { return pool_; }

  static std::vector<EntityId> Numbers(std::size_t count) {
    std::vector<EntityId> numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
  }
  [[nodiscard]] std::vector<EntityId> All(Side side) const {
    return Numbers(world_.entities.size(side));
  }

  // The list is a copy, as the work may change the set that it came from.
  // NOLINTNEXTLINE(performance-unnecessary-value-param)
  void ForEach(std::vector<EntityId> entities, absl::FunctionRef<void(Batch)> work) {
    constexpr std::size_t kBatchSize = 8192;
    for (std::size_t first = 0; first < entities.size(); first += kBatchSize) {
      work(Batch(entities).subspan(first, std::min(kBatchSize, entities.size() - first)));
      between_batches_();
    }
  }

  // Calls `compute(worker, entity)`, which only reads, on all threads, and then
  // `apply(entity, result)` on this one, in order.
  template <typename Compute, typename Apply>
  void MapBatch(Batch batch, Compute compute, Apply apply) {
    std::vector<std::invoke_result_t<Compute, unsigned, EntityId>> results(batch.size());
    pool_.ForEach(batch.size(), [&](unsigned worker, std::size_t at) {
      results[at] = compute(worker, batch[at]);
    });
    for (std::size_t at = 0; at < batch.size(); ++at) apply(batch[at], std::move(results[at]));
  }

  template <typename Compute, typename Apply>
  void Map(std::vector<EntityId> entities, Compute compute, Apply apply) {
    ForEach(std::move(entities), [&](Batch batch) { MapBatch(batch, compute, apply); });
  }

 private:
  const World& world_;
  WorkerPool& pool_;
  std::function<void()> between_batches_;
};

}  // namespace hydrastore::align
