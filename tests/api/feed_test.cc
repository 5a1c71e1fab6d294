#include <gmock/gmock.h>

#include "tests/support/keepers.h"

namespace hydrastore::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

std::string Line(const LinkChange& change) {
  return (change.linked ? '+' : '-') + change.source + change.target;
}

class Feed : public testing::Test {
 protected:
  Feed() { LoadKeepers(database); }

  std::vector<std::string> Since(std::uint64_t seq) {
    std::vector<std::string> lines;
    OrThrow(database->Changes(seq, [&](const LinkChange& change) {
      EXPECT_EQ(change.seq, ++seq);
      lines.push_back(Line(change));
    }));
    return lines;
  }

  std::vector<std::string> told;
  TestDatabase database{
      {.on_change = [this](const LinkChange& change) { told.push_back(Line(change)); }}};
};

TEST_F(Feed, UnlinksBeforeItLinksAndTellsTheCallbackTheSame) {
  EXPECT_THAT(Since(0), UnorderedElementsAre("+s0t0", "+s1t1", "+s2t2", "+s3t3"));
  database.Judge({{"s9", "t1"}});
  EXPECT_THAT(Since(4), ElementsAre("-s1t1", "+s9t1"));
  EXPECT_EQ(told, Since(0));
}

TEST_F(Feed, IsSilentAboutARebuildOrAJudgementThatChangesNoLink) {
  OrThrow(database->Rebuild());
  database.Judge({{"s1", "t1"}});
  EXPECT_THAT(Since(4), IsEmpty());
  EXPECT_EQ(OrThrow(database->Export("source", "target", 0, [](const Alignment& /*entity*/) {})),
            4U);
}

TEST_F(Feed, RefusesANumberThatWasTrimmedOrNeverReached) {
  const auto ignore = [](const LinkChange& /*change*/) {};
  database.Judge({{"s9", "t1"}});
  OrThrow(database->TrimChanges(5));
  EXPECT_THAT(Since(5), ElementsAre("+s9t1"));
  EXPECT_THAT(database->Changes(4, ignore).error().message, HasSubstr("trimmed"));
  EXPECT_THAT(database->Changes(7, ignore).error().message, HasSubstr("its last is 6"));
  EXPECT_THAT(OrThrow(database->Verify()), IsEmpty());
}

TEST_F(Feed, AReaderFollowsByRefreshing) {
  Database reader = OrThrow(Database::Open(database.path(), {.access = Access::kRead}));
  database.Judge({{"s9", "t1"}});
  EXPECT_EQ(OrThrow(reader.Get("target", "t1")).matches.at(0).id, "s1");
  OrThrow(reader.Refresh());
  EXPECT_EQ(OrThrow(reader.Get("target", "t1")).matches.at(0).id, "s9");
  database.Reopen();
  database.Judge({{"s9", "t1"}}, Verdict::kForget);
  OrThrow(reader.Refresh());
  EXPECT_TRUE(Replay(reader) == AcceptedIn(*database));
}

}  // namespace
}  // namespace hydrastore::test
