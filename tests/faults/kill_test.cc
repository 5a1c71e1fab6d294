#include <fcntl.h>
#include <gmock/gmock.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <random>
#include <thread>

#include "tests/faults/script.h"
#include "tests/formats/files.h"

namespace hydrastore::test {
namespace {

// Returns how many writes were acknowledged.
std::size_t RunAndKill(const TempDir& folder, std::size_t step, std::chrono::microseconds life) {
  const std::string acks = folder / "acks";
  std::array<std::string, 3> words = {HYDRASTORE_DOOMED_WRITER, folder / "store",
                                      std::to_string(step)};
  std::array<char*, 4> arguments = {words[0].data(), words[1].data(), words[2].data(), nullptr};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, acks.c_str(),
                                   O_WRONLY | O_CREAT | O_TRUNC, 0600);
  pid_t writer = 0;
  const int error =
      posix_spawn(&writer, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category());
  // Most lives are counted from the first write, so that a slow machine is tested as well.
  for (int wait = 0; life.count() % 4 != 0 && wait < 10'000 && ReadFile(acks).empty(); ++wait) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  std::this_thread::sleep_for(life);
  kill(writer, SIGKILL);
  int status = 0;
  waitpid(writer, &status, 0);
  EXPECT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL) << "it failed on its own";
  return ReadFile(acks).size();
}

class Kills : public testing::TestWithParam<unsigned> {};

TEST_P(Kills, LoseNoAcknowledgedWriteAndLeaveNoneHalfDoneOrDoneTwice) {
  std::mt19937 random(GetParam());
  const Script script;
  const TempDir folder;
  std::size_t steps = 0;
  for (int round = 1; round <= 10; ++round) {
    const std::size_t resent = std::min<std::size_t>(steps, round % 7);
    steps += RunAndKill(folder, steps - resent, std::chrono::microseconds(random() % 80'000));
    // A reader mends nothing, so the next writer may be killed while it recovers.
    const bool holds = steps == 0 || round % 5 == 0;
    Database database = OrThrow(
        Database::Open(folder / "store", {.access = holds ? Access::kCreate : Access::kRead}));
    if (!script.IsAfter(database, steps)) ++steps;  // Committed, but not yet acknowledged.
    ASSERT_TRUE(script.IsAfter(database, steps));
    const auto offset = OrThrow(database.LastOffset("script"));
    ASSERT_EQ(offset ? *offset + 1 : 0, steps);
    if (holds) {
      OrThrow(database.Align());
      EXPECT_EQ(OrThrow(database.GetStatus()).queued, 0U);
    }
    ASSERT_THAT(OrThrow(database.Verify()), testing::IsEmpty());
    EXPECT_TRUE(steps < 2 || Replay(database) == AcceptedIn(database));
  }
  EXPECT_GT(steps, 2U);
}

INSTANTIATE_TEST_SUITE_P(TwoHundred, Kills, testing::Range(0U, 20U));

}  // namespace
}  // namespace hydrastore::test
