// What a program that links the library may count on.

#include <gmock/gmock.h>
#include <pthread.h>
#include <rocksdb/env.h>

#include <atomic>
#include <future>
#include <latch>
#include <thread>

#include "tests/faults/faulty_env.h"
#include "tests/support/generated_pair.h"
#include "tests/support/keepers.h"

namespace hydrastore::test {
namespace {

using namespace std::chrono_literals;
using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

// Keeps the lines from one level up.
struct Lines {
  LogSink Sink(LogLevel least) {
    return [this, least](LogLevel level, std::string_view line) {
      const std::scoped_lock lock(mutex);
      if (level >= least) lines.emplace_back(line);
    };
  }
  std::vector<std::string> All() {
    const std::scoped_lock lock(mutex);
    return lines;
  }

  std::mutex mutex;
  std::vector<std::string> lines;
};

Database Guest(const TestDatabase& database, Options options = {}) {
  options.access = Access::kGuest;
  return OrThrow(Database::Open(database.path(), std::move(options)));
}

template <typename T>
bool IsCancelled(const Result<T>& result) {
  return !result.ok() && result.error().code == ErrorCode::kCancelled;
}

TEST(Host, ATokenCountsForItsOwnLogAndOnlyIfItsWriteWasCommitted) {
  TestDatabase database;
  LoadKeepers(database);
  const auto at = [](std::string_view log, std::uint64_t offset) {
    return WriteOptions{.durable = false, .token = Token{log, offset}};
  };
  const std::vector<Judgement> apart = {{"s1", "t1", Verdict::kDifferent}};
  EXPECT_FALSE(database->Judge("source", "missing", apart, at("a", 5)).ok());
  EXPECT_TRUE(database->RemoveGraph("source", {.dry_run = true, .token = Token{"a", 5}}).ok());
  EXPECT_FALSE(database->RemoveGraph("source", at("", 5)).ok());
  EXPECT_EQ(OrThrow(database->LastOffset("a")), std::nullopt);

  EXPECT_FALSE(OrThrow(Guest(database).Configure("source", {}, at("a", 5))).replayed);
  EXPECT_TRUE(OrThrow(Guest(database).Judge("source", "target", apart, at("a", 5))).replayed);
  EXPECT_TRUE(OrThrow(database->RemoveGraph("source", at("a", 4))).replayed);
  EXPECT_EQ(database.Accepted(), kKeeperLinks);
  EXPECT_FALSE(OrThrow(database->Judge("source", "target", apart, at("b", 0))).replayed);
  EXPECT_FALSE(database.Accepted().contains("s1"));
  EXPECT_EQ(OrThrow(Guest(database).LastOffset("a")), 5U);
  EXPECT_EQ(OrThrow(database->LastOffset("b")), 0U);
}

TEST(Host, CancelledWorkStaysQueuedAndTheOldAnswersStand) {
  const GeneratedPair pair(300, 1);
  std::stop_source stop;
  const Options options{.on_progress = [&](const Progress& /*progress*/) { stop.request_stop(); }};
  TestDatabase database(options);
  pair.LoadInto(database, kLater);
  EXPECT_TRUE(IsCancelled(database->Align(stop.get_token())));
  EXPECT_GT(OrThrow(database->GetStatus()).queued, 0U);
  OrThrow(database->Align());
  const Links links = database.Accepted();
  EXPECT_GT(pair.Recall(links), 0.5);

  database.Close();
  stop = {};
  EXPECT_TRUE(IsCancelled(Guest(database, options).Rebuild({}, stop.get_token())));
  database.Reopen();
  EXPECT_EQ(database.Accepted(), links);
  EXPECT_GT(OrThrow(database->Align()).visits, 0U);
  EXPECT_THAT(OrThrow(database->Verify()), IsEmpty());
}

TEST(Host, CancellingAWaitLeavesTheWorkOfOthersAlone) {
  std::latch stuck(1);
  std::latch released(1);
  std::once_flag once;
  TestDatabase database({.on_progress = [&](const Progress& /*progress*/) {
    std::call_once(once, [&] { stuck.count_down(); });
    released.wait();
  }});
  database.Add("target", Keepers("t"), {}, kLater);
  const std::uint64_t write = database.Add("source", Keepers("s"), {}, kLater).write;
  auto aligning = std::async(std::launch::async, [&] { return database->Align(); });
  stuck.wait();
  Database guest = Guest(database);
  for (Database* waiter : {&*database, &guest}) {
    std::stop_source stop;
    auto waiting =
        std::async(std::launch::async, [&] { return waiter->WaitFor(write, stop.get_token()); });
    EXPECT_EQ(waiting.wait_for(50ms), std::future_status::timeout);
    stop.request_stop();
    EXPECT_TRUE(IsCancelled(waiting.get()));
  }
  released.count_down();
  EXPECT_TRUE(aligning.get().ok());
  EXPECT_EQ(database.Accepted(), kKeeperLinks);
}

TEST(Host, IsToldOfFailuresInTheBackground) {
  FaultyEnv env;
  Lines errors;
  TestDatabase database({.align_in_background = true,
                         .on_progress = [&](const Progress& /*progress*/) { env.FillAfter(0); },
                         .on_log = errors.Sink(LogLevel::kWarning)});
  database.Add("target", Keepers("t"), {}, kLater);
  database.Add("source", Keepers("s"), {}, kLater);
  while (OrThrow(database->GetStatus()).background_error.empty()) std::this_thread::sleep_for(1ms);
  EXPECT_THAT(errors.All(), Contains(HasSubstr("background work failed")));
  database.Close();
  EXPECT_THAT(errors.All(), Contains(testing::ContainsRegex("^RocksDB: .*the disk is full")));
}

TEST(Host, ALogThatThrowsDoesNoHarm) {
  std::atomic<int> calls = 0;
  TestDatabase database({.on_log = [&](auto&&... /*line*/) { throw ++calls; }});
  LoadKeepers(database);
  EXPECT_EQ(database.Accepted(), kKeeperLinks);
  EXPECT_GE(calls, 2);
}

TEST(Host, ACallbackMayThrowAnything) {
  TestDatabase database(
      {.align_in_background = true, .on_change = [](const LinkChange& /*change*/) { throw 1; }});
  database.Add("target", Keepers("t"), {}, kLater);
  database.Add("source", Keepers("s"), {}, kLater);
  while (OrThrow(database->GetStatus()).background_error.empty()) std::this_thread::sleep_for(1ms);
  EXPECT_THAT(
      database->Facts("source", {}, [](const StoredFact& /*fact*/) { throw 1; }).error().message,
      HasSubstr("a callback threw"));
  std::jthread([&] {
    OrThrow(
        database->Facts("source", {}, [](const StoredFact& /*fact*/) { pthread_exit(nullptr); }));
    ADD_FAILURE() << "the thread outlived its end";
  }).join();
}

TEST(Host, AskingAnErrorForItsValueThrowsItsMessage) {
  const Error error{ErrorCode::kSystem, "no room"};
  const auto throws = testing::ThrowsMessage<std::runtime_error>("no room");
  EXPECT_THAT([&] { return Result<int>(error).value(); }, throws);
  EXPECT_THAT([&] { Result<>(error).value(); }, throws);
}

TEST(Host, SetsTheThreadsAndTheMemory) {
  const auto count_threads = [] {
    return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
  };
  const GeneratedPair pair(3000, 1);
  constexpr std::size_t kBudget = 4 << 20;
  const auto use = [&](Options options) {
    TestDatabase database(std::move(options));
    const auto at_rest = count_threads();
    pair.LoadInto(database, kLater);
    OrThrow(database->Rebuild({.dense = false}));
    return std::pair(count_threads() - at_rest, OrThrow(database->Inspect()).cached_bytes);
  };
  const auto [few, little] = use({.threads = 1, .cache_bytes = kBudget});
  const auto [many, much] = use({.threads = 6});
  EXPECT_LE(few, 2);  // To flush and to compact.
  EXPECT_GE(many, 5);
  EXPECT_LE(little, kBudget / 8);
  EXPECT_GT(much, kBudget / 8);
}

TEST(Host, TwoStoresDoNotMeet) {
  const auto align = [](unsigned seed) {
    Lines lines;
    TestDatabase database({.on_log = lines.Sink(LogLevel::kInfo)});
    GeneratedPair(150, seed).LoadInto(database);
    EXPECT_THAT(lines.All(), testing::ElementsAre(HasSubstr(database.path())));
    return database.Ranked();
  };
  auto first = std::async(std::launch::async, align, 1);
  auto second = std::async(std::launch::async, align, 2);
  const Ranking together = first.get();
  EXPECT_THAT(together, Not(IsEmpty()));
  EXPECT_EQ(second.get(), align(2));
  EXPECT_EQ(together, align(1));
}

TEST(Host, ItsOwnRocksDbKeepsItsThreadsAndHoldsNoStoreUp) {
  using rocksdb::Env;
  Env& env = *Env::Default();
  static std::latch released(1);
  env.SetBackgroundThreads(0, Env::LOW);
  env.SetBackgroundThreads(1, Env::HIGH);
  env.Schedule([](void* /*nothing*/) { released.wait(); }, nullptr, Env::HIGH);  // A long flush.
  auto work = std::async(std::launch::async, [] {
    TestDatabase database;
    LoadKeepers(database);
    database.Reopen();  // Closing flushes.
    return database.Accepted();
  });
  EXPECT_EQ(work.wait_for(30s), std::future_status::ready);
  EXPECT_EQ(env.GetBackgroundThreads(Env::LOW), 0);
  released.count_down();
  EXPECT_EQ(work.get(), kKeeperLinks);
}

}  // namespace
}  // namespace hydrastore::test
