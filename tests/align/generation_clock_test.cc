#include "align/generation_clock.h"

#include <gtest/gtest.h>

namespace hydrastore::align {
namespace {

TEST(GenerationClock, SmallWritesDoNotPayForTheDriftThatALargeRunLeft) {
  const store::GraphInfo graph{.name = "graph", .nodes = 2000, .facts = 9000};
  GenerationClock clock({});
  clock.BeginRun(graph, graph);
  clock.AddConfident(1000);
  clock.Tick();
  clock.AddConfident(30);
  const AlignReport large{.visits = 5000, .generations = 1};
  ASSERT_FALSE(clock.IsDue(large));
  clock.EndRun(large);

  clock.BeginRun(graph, graph);
  const AlignReport small{.visits = 300};
  clock.AddConfident(5);
  EXPECT_FALSE(clock.IsDue(small));
  clock.AddConfident(30);
  EXPECT_TRUE(clock.IsDue(small));
}

}  // namespace
}  // namespace hydrastore::align
