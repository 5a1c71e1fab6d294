// Follows the script from a given step until it is killed, and prints a dot for each write that
// was acknowledged. Steps that the store has had already must be left out by their tokens.

#include <cstdio>
#include <string>

#include "tests/faults/script.h"

int main(int /*count*/, char** arguments) {
  namespace test = hydrastore::test;
  std::size_t step = std::stoul(arguments[2]);
  hydrastore::Options options{.align_in_background = step % 2 == 0};
  if (step % 3 == 0) options.cache_bytes = 1;  // So that runs are cut short between checkpoints.
  hydrastore::Database database = test::OrThrow(hydrastore::Database::Open(arguments[1], options));
  for (const test::Script script;; ++step) {
    const hydrastore::WriteReport report = test::OrThrow(script.Apply(
        database, step,
        {.align = step % 3 == 1, .durable = step % 5 == 0, .token = {{"script", step}}}));
    if (report.replayed) continue;
    if (report.write != step + 1) return 1;  // Some step was done twice, or not at all.
    std::putchar('.');
    std::fflush(stdout);
  }
}
