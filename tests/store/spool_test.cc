#include "store/spool.h"

#include <gtest/gtest.h>

#include <random>

namespace hydrastore::store {
namespace {

template <Order order>
std::vector<unsigned> Spooled(const std::vector<unsigned>& values, std::size_t run_length) {
  Spool<unsigned, order> spool(run_length);
  for (const unsigned value : values) spool.Push(value);
  std::vector<unsigned> drained;
  std::move(spool).Drain([&](unsigned value) { drained.push_back(value); });
  return drained;
}

TEST(Spool, GivesBackEveryValueWhateverWentToDisk) {
  std::mt19937 random(1);
  for (const std::size_t count : {0, 1, 7, 14, 5000, 20'001}) {
    std::vector<unsigned> values(count);
    for (unsigned& value : values) value = static_cast<unsigned>(random() % 1000);
    std::vector<unsigned> sorted = values;
    std::ranges::sort(sorted);
    for (const std::size_t run_length : {7, 5000, 100'000}) {
      EXPECT_EQ(Spooled<Order::kAsPushed>(values, run_length), values);
      EXPECT_EQ(Spooled<Order::kSorted>(values, run_length), sorted);
    }
  }
}

}  // namespace
}  // namespace hydrastore::store
