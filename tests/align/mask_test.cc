#include "align/project/mask.h"

#include <gmock/gmock.h>

#include "align/fuse/fusion.h"

namespace hydrastore::align {
namespace {

using testing::ElementsAre;

std::vector<Fact> Left(Mask mask, const std::vector<Fact>& source,
                       const std::vector<Fact>& target) {
  // The source's role 0 stands for the target's role 2, and was once seen beside its role 4.
  store::Generation generation;
  generation.survival = {std::vector<float>(6, 0.5F), std::vector<float>(6, 0.5F)};
  generation.support = {std::vector<float>(6, 100), std::vector<float>(6, 100)};
  generation.correspondence = {{0, 2, 80}, {0, 4, 1}};
  const Statistics statistics(generation);
  const Node node(99, source);
  return Masked({0, mask, SourceMask(node, statistics).Kept(mask, target)}, target);
}

TEST(Mask, ComparesDatesAtTheCoarserGranularity) {
  const std::vector<Fact> source = {{1, 0, Date(1950), Date(1960, 5, 17)}};
  const auto kept = [&](Date date) {
    return !Left(Mask::kTime, source, {{1, 0, date, date}}).empty();
  };
  for (const Date date :
       {Date(1950), Date(1950, 3, 4), Date(1960), Date(1960, 5), Date(1960, 5, 17)}) {
    EXPECT_TRUE(kept(date));
  }
  for (const Date date : {Date(1951), Date(1959, 12, 31), Date(1960, 4), Date(1960, 5, 18)}) {
    EXPECT_FALSE(kept(date));
  }
}

TEST(Mask, BlanksAnEndThatTheSourceLacksAndLeavesUndatedFacts) {
  const Fact undated{2, 0, Date(), Date()};
  EXPECT_THAT(
      Left(Mask::kTime, {{1, 0, Date(1950), Date()}}, {{1, 0, Date(1950), Date(1970)}, undated}),
      ElementsAre(Fact{1, 0, Date(1950), Date()}, undated));
}

TEST(Mask, KeepsRelationsThroughTheLearntCorrespondence) {
  const Fact corresponding{2, 2, Date(1800), Date()};
  EXPECT_THAT(Left(Mask::kRelations, {{1, 0, Date(), Date()}},
                   {{1, 0, Date(), Date()}, corresponding, {3, 4, Date(), Date()}}),
              ElementsAre(corresponding));
}

TEST(Conflict, IsWhereTwoLayersChooseDifferently) {
  EXPECT_THAT(Conflict(std::vector<EntityId>{7, kNoEntity, 7}), testing::IsEmpty());
  EXPECT_THAT(Conflict(std::vector<EntityId>{7, 3, 7}), ElementsAre(3, 7));
}

}  // namespace
}  // namespace hydrastore::align
