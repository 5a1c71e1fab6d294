// A knowledge-base service in small. One thread writes files of facts or names to their graphs, and
// goes on from where the last run left each. Two answer "GRAPH ID" lines from standard input, and
// one follows the change feed.
//
//   echo 'ledger L33' | kb-service coast.store encyclopedia encyclopedia.tsv ledger ledger.tsv

#include <hydrastore/database.h>

#include <condition_variable>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <mutex>
#include <sstream>
#include <syncstream>
#include <thread>
#include <utility>

namespace {

using namespace hydrastore;

// A service may end like this at any moment: the store loses nothing that it has acknowledged.
[[noreturn]] void Fail(const std::string& message) {
  std::cerr << "kb-service: " << message << '\n';
  std::_Exit(1);
}

template <typename T>
T OrFail(Result<T>&& result) {
  if (!result.ok()) Fail(result.error().message);
  return std::move(result).value();
}

void Print(const auto&... parts) { (std::osyncstream(std::cout) << ... << parts) << std::endl; }

// "id name", or "head relation tail start end", between tabs.
Result<> AddRow(const std::string& row, Write& write) {
  std::vector<std::string> cells;
  std::istringstream stream(row);
  for (std::string cell; std::getline(stream, cell, '\t');) cells.push_back(cell);
  if (cells.size() == 2) return write.AddName(cells[0], cells[1]);
  cells.resize(5);
  const Interval when{OrFail(TimePoint::Parse(cells[3])), OrFail(TimePoint::Parse(cells[4]))};
  return write.AddFact({cells[0], cells[1], cells[2], when});
}

// The file is our log, and a line's number is its offset. The first line is a header.
void WriteNewRows(Database& database, const std::string& graph, const std::string& file) {
  constexpr std::uint64_t kRowsInAWrite = 1000;
  std::ifstream rows(file);
  if (!rows) Fail("cannot read " + file);
  const std::uint64_t done = OrFail(database.LastOffset(file)).value_or(1);
  std::uint64_t line = 0;
  Write write;
  for (std::string row; std::getline(rows, row);) {
    if (++line <= done) continue;
    OrFail(AddRow(row, write));
    if (line % kRowsInAWrite != 0 && rows.peek() != EOF) continue;
    OrFail(database.Apply(graph, std::exchange(write, {}),
                          {.align = false, .token = Token{file, line}}));
    Print("wrote ", file, " through line ", line);
  }
}

void AnswerLookUps(const Database& database, std::mutex& input) {
  for (std::string graph, id;;) {
    if (const std::scoped_lock lock(input); !std::getline(std::cin >> graph >> std::ws, id)) return;
    const Result<Alignment> found = database.Get(graph, id);
    if (!found.ok()) {
      Print(found.error().message);
      continue;
    }
    if (found.value().matches.empty()) Print(id, " has no match");
    for (const Match& match : found.value().matches)
      Print(id, " is ", match.id, " (", match.confidence, ')');
  }
}

// The store only rings the bell, so a slow follower never holds up the alignment.
struct Bell {
  std::mutex mutex;
  std::condition_variable_any rung;
  std::uint64_t seq = 0;
};

void FollowFeed(const std::stop_token& stop, const Database& database, Bell& bell) {
  for (std::uint64_t since = 0;;) {
    const bool is_last = stop.stop_requested();
    since = OrFail(database.Changes(since, [](const LinkChange& change) {
      Print(change.seq, change.linked ? " linked " : " unlinked ", change.source, ' ',
            change.target);
    }));
    if (is_last) return;
    std::unique_lock lock(bell.mutex);
    bell.rung.wait(lock, stop, [&] { return bell.seq > since; });
  }
}

}  // namespace

int main(int count, char** arguments) {
  if (count % 2 != 0) Fail("usage: kb-service STORE [GRAPH FILE]...");
  Bell bell;
  const auto ring = [&](const LinkChange& change) {
    const std::scoped_lock lock(bell.mutex);
    bell.seq = change.seq;
    bell.rung.notify_one();
  };
  const auto log = [](LogLevel level, std::string_view line) {
    if (level >= LogLevel::kWarning) std::osyncstream(std::cerr) << line << '\n';
  };
  Database database = OrFail(Database::Open(arguments[1], {.threads = 2,
                                                           .cache_bytes = 256 << 20,
                                                           .align_in_background = true,
                                                           .on_change = ring,
                                                           .on_log = log}));

  std::cin.tie(nullptr);  // Or reading would flush the output, behind the other threads' backs.
  std::mutex input;
  const std::jthread follower(FollowFeed, std::cref(database), std::ref(bell));
  const std::jthread first(AnswerLookUps, std::cref(database), std::ref(input));
  const std::jthread second(AnswerLookUps, std::cref(database), std::ref(input));
  for (int at = 2; at < count; at += 2) WriteNewRows(database, arguments[at], arguments[at + 1]);
  OrFail(database.Align());
}
