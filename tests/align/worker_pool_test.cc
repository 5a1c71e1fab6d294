#include "align/worker_pool.h"

#include <gmock/gmock.h>

#include <stdexcept>

namespace hydrastore::align {
namespace {

TEST(WorkerPool, VisitsEachIndexOnceAndOutlivesAnException) {
  WorkerPool pool(4);
  const auto fail = [](unsigned /*worker*/, std::size_t index) {
    if (index == 777) throw std::runtime_error("failed");
  };
  EXPECT_THROW(pool.ForEach(1000, fail), std::runtime_error);
  for (const std::size_t count : {0, 5, 1000, 1001}) {
    std::vector<int> visits(count);
    pool.ForEach(count, [&](unsigned /*worker*/, std::size_t index) { ++visits[index]; });
    EXPECT_THAT(visits, testing::Each(1));
  }
}

}  // namespace
}  // namespace hydrastore::align
