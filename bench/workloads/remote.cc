// The interfaces that are not linked: a process for each command, and a server on loopback.

#include <absl/strings/str_format.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <fstream>
#include <memory>
#include <thread>

#include "bench/workloads/interface.h"
#include "tools/formats/message.h"
#include "tools/server/http.h"
#include "tools/server/service.h"

namespace hydrastore::bench {
namespace {

using formats::Cat;

void Require(bool holds, std::string_view what) {
  if (!holds) throw std::runtime_error(Cat("failed: ", what));
}

std::string AsTable(std::span<const Row> rows) {
  std::string table = "head\trelation\ttail\tstart\tend\tkind\n";
  for (const Row& row : rows) {
    table += Cat(row.head, '\t', row.relation, '\t', row.tail, '\t', row.start, '\t', row.end,
                 row.is_literal ? "\tliteral\n" : "\n");
  }
  return table;
}

std::string Escaped(std::string_view text) {
  std::string escaped;
  for (const unsigned char byte : text) absl::StrAppendFormat(&escaped, "%%%02X", byte);
  return escaped;
}

// A server, and one connection that is kept alive. That is bare, so that the time is the server's.
class Served {
 public:
  explicit Served(const std::filesystem::path& store) : service_(store, {}, kLimits.time, {}) {
    sockaddr address{};
    socklen_t size = sizeof address;
    Require(getsockname(listener_.socket(), &address, &size) == 0 &&
                connect(socket_, &address, size) == 0,
            "connecting");
  }
  ~Served() { close(socket_); }

  void Ask(const std::string& request, const std::string& table = "") const {
    const std::string sent =
        Cat(request, " HTTP/1.1\r\nHost: localhost\r\nContent-Length: ", table.size(),
            "\r\nContent-Type: text/tab-separated-values\r\n\r\n", table);
    Require(write(socket_, sent.data(), sent.size()) == std::ssize(sent), "sending");
    std::string response;
    for (std::array<char, 1 << 16> part; !response.ends_with("}\n");) {
      const ssize_t size = read(socket_, part.data(), part.size());
      Require(size > 0, "receiving");
      response.append(part.data(), size);
    }
    Require(response.starts_with("HTTP/1.1 200"), response);
  }

 private:
  static constexpr server::Limits kLimits{1 << 30, std::chrono::hours(1)};

  server::Listener listener_{"127.0.0.1", 0};
  server::Service service_;
  std::jthread serving_{[this](const std::stop_token& stop) {
    server::Serve(listener_, {"127.0.0.1", {}, {}}, kLimits,
                  std::bind_front(&server::Service::Answer, &service_), stop);
  }};
  int socket_ = socket(AF_INET, SOCK_STREAM, 0);
};

}  // namespace

void RunCommand(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), HYDRASTORE_PROGRAM);
  std::vector<char*> pointers(arguments.size() + 1);
  for (std::size_t at = 0; at < arguments.size(); ++at) pointers[at] = arguments[at].data();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t child = 0;
  const int error = posix_spawn(&child, pointers[0], &actions, nullptr, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  int status = 0;
  Require(error == 0 && waitpid(child, &status, 0) == child && status == 0, arguments[1]);
}

Interface ByCommands(const std::filesystem::path& store) {
  return {
      .name = "CLI",
      .write =
          [=](Verb verb, const std::string& graph, std::span<const Row> rows) {
            const std::string file = store.string() + ".tsv";
            std::ofstream(file) << AsTable(rows);
            std::vector<std::string> command = {verb == Verb::kRetract ? "retract" : "ingest",
                                                store, graph, file};
            if (verb == Verb::kLoad) command.emplace_back("--no-align");
            if (verb == Verb::kReplace) command.emplace_back("--replace");
            RunCommand(command);
          },
      .align = [=] { RunCommand({"align", store}); },
      .get = [=](const std::string& id) { RunCommand({"get", store, "source", "--", id}); },
      .explain = [=](const std::string& id) { RunCommand({"explain", store, "source", "--", id}); },
      .during =
          [=](const std::string& day) { RunCommand({"facts", store, "source", "--during", day}); },
      .export_links = [=] { RunCommand({"export", store, "source", "target"}); },
      .verify = [=] { RunCommand({"verify", store}); },
      .reopen = [=] { RunCommand({"status", store}); }};
}

Interface OverHttp(const std::filesystem::path& store) {
  const auto served = std::make_shared<Served>(store);
  const auto ask = [=](const char* request) {
    return [=](const std::string& value) { served->Ask(request + Escaped(value)); };
  };
  return {.name = "HTTP",
          .write =
              [=](Verb verb, const std::string& graph, std::span<const Row> rows) {
                served->Ask(Cat(verb == Verb::kRetract ? "DELETE" : "POST", " /facts?graph=", graph,
                                verb == Verb::kLoad ? "&wait=0" : ""),
                            AsTable(rows));
              },
          // The server aligns unasked, and a write waits for all before it.
          .align = [=] { served->Ask("DELETE /entities?graph=source&id=nobody"); },
          .get = ask("GET /alignment?graph=source&id="),
          .explain = ask("GET /explanations?graph=source&id="),
          .during = ask("GET /facts?graph=source&limit=1000000&during="),
          .replaces = false};
}

}  // namespace hydrastore::bench
