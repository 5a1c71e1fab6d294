#include "tools/cli/scorer.h"

#include <gtest/gtest.h>

#include <string>
#include <utility>
#include <vector>

namespace hydrastore::cli {
namespace {

using Links = std::vector<formats::Link>;

Match Candidate(std::string id) { return {"t", std::move(id), "", 0.1, false, false}; }
Match Accepted(std::string id) { return {"t", std::move(id), "", 0.9, true, false}; }
Match Judged(std::string id) { return {"t", std::move(id), "", 1, true, true}; }

TEST(ScorerTest, AgreesWithACountByHand) {
  Scorer scorer(Links{{"a", "A"}, {"a", "A"}, {"b", "B"}, {"c", "C"}, {"d", "D"}, {"gone", "G"}});
  scorer.Add({"s", "a", "", {Accepted("A")}});                   // Right.
  scorer.Add({"s", "b", "", {Accepted("X"), Candidate("B")}});   // Wrong; ranked second.
  scorer.Add({"s", "c", "", {Candidate("C")}});                  // Ranked first, not accepted.
  scorer.Add({"s", "d", "", {}});                                // A miss.
  scorer.Add({"s", "e", "", {Accepted("D")}});                   // Wrong: D is another's.
  scorer.Add({"s", "f", "", {Accepted("Y")}});                   // The gold links do not say.
  scorer.Add({"s", "seed", "", {Judged("G"), Candidate("A")}});  // Not the engine's link.

  const Scores scores = scorer.Total();
  EXPECT_DOUBLE_EQ(scores.hits1, 2.0 / 5);
  EXPECT_DOUBLE_EQ(scores.hits10, 3.0 / 5);
  EXPECT_DOUBLE_EQ(scores.mrr, 2.5 / 5);
  EXPECT_DOUBLE_EQ(scores.precision, 1.0 / 3);
  EXPECT_DOUBLE_EQ(scores.recall, 1.0 / 5);
  EXPECT_DOUBLE_EQ(scores.f1, 2.0 / 8);
  EXPECT_EQ(scores.gold_links, 5U);
  EXPECT_EQ(scores.unjudged_links, 1U);
  EXPECT_EQ(scores.gold_missing, 1U);
  EXPECT_EQ(scores.gold_seeded, 0U);
}

TEST(ScorerTest, ASeedAmongTheGoldLinksIsAHitButNotRecalled) {
  Scorer scorer(Links{{"a", "A"}});
  scorer.Add({"s", "a", "", {Judged("A")}});
  EXPECT_EQ(scorer.Total().hits1, 1);
  EXPECT_EQ(scorer.Total().recall, 0);
  EXPECT_EQ(scorer.Total().gold_seeded, 1U);
}

TEST(ScorerTest, NoGoldLinksScoreZero) {
  const Scores scores = Scorer(Links{}).Total();
  EXPECT_EQ(scores.hits1, 0);
  EXPECT_EQ(scores.precision, 0);
  EXPECT_EQ(scores.f1, 0);
}

}  // namespace
}  // namespace hydrastore::cli
