#include <gmock/gmock.h>

#include <atomic>
#include <fstream>
#include <future>
#include <latch>
#include <thread>

#include "align/api/write/parcel.h"
#include "tests/support/generated_pair.h"
#include "tests/support/keepers.h"

// tools/test.sh --thorough runs these under ThreadSanitizer.
namespace hydrastore::test {
namespace {

namespace fs = std::filesystem;
using testing::IsEmpty;

Database Open(const TestDatabase& database, Access access) {
  return OrThrow(Database::Open(database.path(), {.access = access}));
}

TEST(Concurrent, QueriesAndWritesGoOnWhileAlignmentIsStuck) {
  std::latch stuck(1);
  std::latch released(1);
  std::atomic<bool> armed = false;
  TestDatabase database(
      {.align_in_background = true, .on_progress = [&](const Progress& /*progress*/) {
         if (!armed.exchange(false)) return;
         stuck.count_down();
         released.wait();
       }});
  LoadKeepers(database);
  armed = true;
  database.Add("source", {{"s4", "sKept", "s0", "1911-02-09", "1930-05-05"}}, {}, kLater);
  stuck.wait();
  const WriteReport meanwhile =
      database.Add("target", {{"t4", "tKept", "t0", "1911-02-09", "1930-05-05"}}, {}, kLater);
  EXPECT_EQ(database.Accepted(), kKeeperLinks);
  EXPECT_TRUE(
      Open(database, Access::kGuest).Apply("source", MakeWrite({}, {{"s4", "Ida"}}), kLater).ok());
  EXPECT_TRUE(database->Explain("source", "s4", "t4").ok());
  released.count_down();
  OrThrow(database->WaitFor(meanwhile.write));
  EXPECT_EQ(OrThrow(database->Get("source", "s4")).matches.at(0).id, "t4");
  EXPECT_FALSE(database->WaitFor(meanwhile.write + 2).ok());
}

TEST(Concurrent, TheBackgroundThreadDrainsTheQueueUnasked) {
  std::latch linked(4);
  TestDatabase database;
  database.Add("target", Keepers("t"), {}, kLater);
  database.Add("source", Keepers("s"), {}, kLater);
  database.Reopen({.align_in_background = true,
                   .on_change = [&](const LinkChange& /*change*/) { linked.count_down(); }});
  linked.wait();
  EXPECT_EQ(database.Accepted(), kKeeperLinks);
  database.Close();
}

TEST(Concurrent, ClosingCutsBackgroundWorkShortAndLosesNone) {
  const GeneratedPair pair(1000, 1);
  std::promise<void> started;
  std::once_flag once;
  TestDatabase database(
      {.align_in_background = true, .on_progress = [&](const Progress& /*progress*/) {
         std::call_once(once, [&] { started.set_value(); });
       }});
  pair.LoadInto(database, kLater);
  started.get_future().wait();
  database.Reopen();
  OrThrow(database->Align());
  EXPECT_GT(pair.Recall(database.Accepted()), 0.93);
}

// Each write moves one link, and two names with it, so half of one would show.
TEST(Concurrent, ReadersHereAndElsewhereSeeWholeCommits) {
  TestDatabase database({.align_in_background = true});
  LoadKeepers(database);
  database.Judge({{"s1", "t1"}});
  std::atomic<int> looks = 0;
  const auto look = [&](Database& reader) {
    EXPECT_EQ(OrThrow(reader.GetStatus()).graphs[1].facts % 2, 1U);
    const Alignment moving = OrThrow(reader.Get("source", "s1"));
    EXPECT_EQ(moving.matches.size(), 1U);
    ++looks;
  };
  {
    const auto repeat = [](auto work) {
      return std::jthread([work](const std::stop_token& stop) {
        while (!stop.stop_requested()) work();
      });
    };
    Database follower = Open(database, Access::kRead);
    const std::array threads = {
        repeat([&] { look(*database); }), repeat([&] { look(*database); }), repeat([&] {
          OrThrow(follower.Refresh());
          look(follower);
          EXPECT_TRUE(Replay(follower) == AcceptedIn(follower));
        }),
        repeat([&] { EXPECT_THAT(OrThrow(Open(database, Access::kRead).Verify()), IsEmpty()); })};
    std::string target = "t1";
    for (int step = 0; step < 60; ++step) {
      const std::string id = 'n' + std::to_string(step);
      // Some are large, so that the writer flushes and ingests while readers open.
      Names names;
      for (char c = 'a'; step % 6 == 0 && c < 'z'; ++c)
        names.emplace_back(id, std::string(60'000, c));
      database.Add("source", {{id, "saw", "s0"}, {id, "saw", "s2"}}, names, kLater);
      const std::string last = std::exchange(target, 'm' + std::to_string(step));
      const Judgement move[] = {{"s1", last, Verdict::kForget}, {"s1", target}};
      OrThrow(database->Judge("source", "target", move, kNow));
      EXPECT_EQ(OrThrow(database->Get("source", "s1")).matches.at(0).id, target);
    }
  }
  EXPECT_GT(looks, 60);
}

TEST(Concurrent, WritersAndGuestsLoseNoWrite) {
  const GeneratedPair pair(120, 2);
  TestDatabase database({.align_in_background = true});
  database.Add("target", pair.target);
  {
    std::vector<std::jthread> writers;
    writers.reserve(4);
    for (std::size_t writer = 0; writer < 4; ++writer) {
      writers.emplace_back([&, writer] {
        Database guest = Open(database, Access::kGuest);
        Database& mine = writer < 2 ? *database : guest;
        for (std::size_t at = writer * 20; at < pair.source.size(); at += 80) {
          const auto rows = std::span(pair.source)
                                .subspan(at, std::min<std::size_t>(20, pair.source.size() - at));
          OrThrow(mine.Apply("source", MakeWrite(rows), writer % 2 == 0 ? kNow : kLater));
          EXPECT_TRUE(mine.Get("source", rows[0].head).ok());
        }
      });
    }
  }
  OrThrow(database->Align());
  EXPECT_EQ(database.Add("source", pair.source).facts_added, 0U);
  EXPECT_GT(pair.Recall(database.Accepted()), 0.9);
  EXPECT_THAT(OrThrow(database->Verify()), IsEmpty());
  EXPECT_TRUE(fs::is_empty(database.path() / "inbox"));
}

TEST(Concurrent, AGuestCanDoAllThatTheHolderCanWithOrWithoutOne) {
  for (const bool held : {true, false}) {
    TestDatabase database;
    database.Add("target", Keepers("t"));
    if (!held) database.Close();
    Database guest = Open(database, Access::kGuest);
    Rows rows = Keepers("s");
    for (int at = 0; at < 4093; ++at)
      rows.push_back({"s8", "saw", "s9", std::to_string(at)});  // One full block.
    Write write = MakeWrite(rows, {{"s1", "Ingrid Solvang"}});
    OrThrow(write.SetNameVector("s1", std::vector{1.F, 2.F}));
    const WriteReport written = OrThrow(guest.Apply("source", std::move(write)));
    EXPECT_EQ(written.facts_added + written.names_added + written.name_vectors_set, 4098U);
    EXPECT_EQ(OrThrow(guest.Get("target", "t1")).matches.at(0).name, "Ingrid Solvang");

    EXPECT_EQ(
        guest.Apply("source", MakeWrite(Keepers("s")), {.replace = {.facts = true}}).error().code,
        ErrorCode::kNeedsForce);
    Write removal = MakeWrite({}, {}, std::span(rows).first(1));
    OrThrow(removal.RemoveEntity("s8"));
    EXPECT_EQ(OrThrow(guest.Apply("source", std::move(removal))).facts_removed, 4094U);
    const Judgement judgements[] = {{"s2", "t3", Verdict::kSame, "ida"},
                                    {"s2", "", Verdict::kNoCounterpart}};
    EXPECT_EQ(OrThrow(guest.Judge("source", "target", judgements)).replaced.at(0).author, "ida");
    EXPECT_GT(OrThrow(guest.Rebuild({.dense = false})).visits, 0U);
    EXPECT_FALSE(OrThrow(guest.GetStatus()).stages.dense);
    OrThrow(guest.RemoveGraph("source"));
    EXPECT_EQ(OrThrow(guest.GetStatus()).graphs.size(), 1U);
  }
}

TEST(Concurrent, ARequestWhoseGuestIsGoneIsDropped) {
  TestDatabase database;
  LoadKeepers(database);
  database.Close();
  api::WriteRequest removal;
  removal.graph = "source";
  removal.edit.removes_all = true;
  api::WriteParcel(database.path() / "inbox/0.write", api::Request{std::move(removal)});
  std::ofstream(database.path() / "inbox/0.guest").flush();
  database.Reopen();
  EXPECT_TRUE(fs::is_empty(database.path() / "inbox"));
  EXPECT_EQ(database.Accepted(), kKeeperLinks);
}

}  // namespace
}  // namespace hydrastore::test
