// Times the same look-ups and writes through the C++ API, the C API and HTTP on loopback. Each has
// its own copy of one store, and they take turns, so that a busy machine slows them alike.

#include <absl/strings/str_format.h>
#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <random>
#include <thread>

#include "bench/data_set.h"
#include "bench/timing.h"
#include "hydrastore/c.h"
#include "tools/cli/or_throw.h"
#include "tools/cli/temporary_folder.h"
#include "tools/formats/message.h"
#include "tools/server/http.h"
#include "tools/server/service.h"

namespace hydrastore::bench {
namespace {

using cli::OrThrow;
using formats::Cat;
using Call = std::function<void(std::size_t turn)>;

constexpr std::size_t kInARow = 100;

void Require(bool holds, std::string_view what) {
  if (!holds) throw std::runtime_error(Cat("failed: ", what));
}

std::string Escaped(std::string_view text) {
  std::string escaped;
  for (const unsigned char byte : text) absl::StrAppendFormat(&escaped, "%%%02X", byte);
  return escaped;
}

// One connection that is kept alive. It is bare, so that the time is the server's.
class Connection {
 public:
  explicit Connection(const server::Listener& listener) {
    sockaddr_in address{};
    socklen_t size = sizeof address;
    auto* plain = reinterpret_cast<sockaddr*>(&address);
    Require(getsockname(listener.socket(), plain, &size) == 0 && connect(socket_, plain, size) == 0,
            "connecting");
  }
  ~Connection() { close(socket_); }

  void Ask(const std::string& request, const std::string& body = "") const {
    const std::string sent =
        Cat(request,
            " HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: ",
            body.size(), "\r\n\r\n", body);
    Require(write(socket_, sent.data(), sent.size()) == std::ssize(sent), "sending");
    std::string response;
    for (std::array<char, 4096> part; !response.ends_with("}\n");) {
      const ssize_t size = read(socket_, part.data(), part.size());
      Require(size > 0, "receiving");
      response.append(part.data(), size);
    }
    Require(response.starts_with("HTTP/1.1 200"), response);
  }

 private:
  int socket_ = socket(AF_INET, SOCK_STREAM, 0);
};

// Prints the medians.
void Compare(const char* what, std::size_t turns, const std::array<Call, 3>& calls) {
  std::array<std::vector<double>, 3> times;
  for (std::size_t first = 0; first < turns; first += kInARow) {
    for (std::size_t way = 0; way < calls.size(); ++way) {
      for (std::size_t turn = first; turn < first + kInARow; ++turn) {
        times[way].push_back(1e6 * Seconds([&] { calls[way](turn); }));
      }
    }
  }
  for (auto& each : times) std::ranges::sort(each);
  const double native = times[0][turns / 2];
  const double c = times[1][turns / 2];
  const double http = times[2][turns / 2];
  std::printf("%-24s C++ %7.1f us, C %7.1f us (%.2fx), HTTP %7.1f us (%.2fx)\n", what, native, c,
              c / native, http, http / native);
}

void Run(const std::filesystem::path& data_set) {
  const cli::TemporaryFolder folder(std::filesystem::temp_directory_path() / "hydrastore-");
  const std::string for_c = folder.path() / "c";
  std::vector<std::string> ids;
  {
    Database first = OrThrow(Database::Open(folder.path() / "first"));
    Load(first, ReadSide(data_set, "source"), ReadSide(data_set, "target"), {});
    OrThrow(first.Align());
    OrThrow(
        first.Export("source", "target", 0, [&](const Alignment& it) { ids.push_back(it.id); }));
    for (const char* copy : {"native", "c", "http"}) OrThrow(first.Backup(folder.path() / copy));
  }
  std::ranges::shuffle(ids, std::mt19937(1));
  ids.resize(std::min<std::size_t>(ids.size(), 2000));
  const auto id = [&](std::size_t turn) -> const std::string& { return ids[turn % ids.size()]; };

  Database database =
      OrThrow(Database::Open(folder.path() / "native", {.align_in_background = true}));
  hydrastore_options options{};
  options.align_in_background = true;
  hydrastore_store* opened = nullptr;
  Require(hydrastore_open(hydrastore_str(for_c.c_str()), &options, &opened, nullptr) == 0, for_c);
  const std::unique_ptr<hydrastore_store, void (*)(hydrastore_store*)> store(opened,
                                                                             hydrastore_close);
  const server::Limits limits{1 << 20, std::chrono::seconds(600)};
  const server::Listener listener("127.0.0.1", 0);
  server::Service service(folder.path() / "http", {}, limits.time, {});
  const std::jthread serving([&](const std::stop_token& stop) {
    server::Serve(listener, {"127.0.0.1", {}, {}}, limits,
                  std::bind_front(&server::Service::Answer, &service), stop);
  });
  const Connection http(listener);
  const hydrastore_text graph = hydrastore_str("source");

  const auto compare_look_ups = [&](const char* what, const char* path, std::size_t count) {
    const auto each = [&](std::size_t turn, auto look_up) {
      for (std::size_t at = 0; at < count; ++at) look_up(id(turn * count + at));
    };
    const auto ignore = [](void* /*context*/, const hydrastore_match* /*match*/) { return 0; };
    Compare(what, 100'000 / count,
            {[&](std::size_t turn) {
               each(turn, [&](auto& it) { OrThrow(database.Get("source", it)); });
             },
             [&](std::size_t turn) {
               each(turn, [&](auto& it) {
                 Require(hydrastore_get(opened, graph, {it.data(), it.size()}, 0, ignore, nullptr,
                                        nullptr) == 0,
                         what);
               });
             },
             [&](std::size_t turn) {
               std::string request = Cat("GET ", path, "?graph=source");
               each(turn, [&](auto& it) { request.append("&id=").append(Escaped(it)); });
               http.Ask(request);
             }});
  };
  compare_look_ups("look-up", "/alignment", 1);
  compare_look_ups("100 look-ups", "/alignments", 100);

  const auto compare_writes = [&](const char* what, WriteOptions how) {
    // The last of a row waits, or its store would still be aligning while the next is timed.
    const auto aligns = [&](std::size_t turn) { return how.align || (turn + 1) % kInARow == 0; };
    const auto tail = [&](std::size_t turn) { return Cat(what, ' ', turn); };
    Compare(what, 500,
            {[&](std::size_t turn) {
               Write write;
               OrThrow(write.AddFact(
                   {id(turn), "met", tail(turn), {OrThrow(TimePoint::Parse("2001"))}}));
               OrThrow(database.Apply("source", std::move(write),
                                      {.align = aligns(turn), .durable = how.durable}));
             },
             [&](std::size_t turn) {
               const std::string met = tail(turn);
               const hydrastore_fact fact{hydrastore_str(id(turn).c_str()),
                                          hydrastore_str("met"),
                                          hydrastore_str(met.c_str()),
                                          hydrastore_str("2001"),
                                          {},
                                          false};
               hydrastore_write_options same{};
               same.no_align = !aligns(turn);
               same.no_sync = !how.durable;
               hydrastore_write* write = hydrastore_write_new();
               Require(hydrastore_add_fact(write, &fact, nullptr) == 0 &&
                           hydrastore_apply(opened, graph, write, &same, nullptr, nullptr) == 0,
                       "a write");
               hydrastore_write_free(write);
             },
             [&](std::size_t turn) {
               http.Ask(Cat("POST /facts?graph=source", aligns(turn) ? "" : "&wait=0",
                            how.durable ? "" : "&durable=false"),
                        Cat(R"({"relation":"met","start":"2001","head":)",
                            formats::JsonString(id(turn)), R"(,"tail":")", tail(turn), "\"}"));
             }});
  };
  compare_writes("write, synced, aligned", {});
  compare_writes("write, synced", {.align = false});
  compare_writes("write", {.align = false, .durable = false});
}

}  // namespace
}  // namespace hydrastore::bench

int main(int count, char** arguments) {
  return hydrastore::bench::RunOnDataSet(count, arguments, hydrastore::bench::Run);
}
