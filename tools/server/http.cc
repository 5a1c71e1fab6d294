#include "tools/server/http.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <microhttpd.h>
#include <netdb.h>
#include <netinet/in.h>

#include <cerrno>
#include <memory>
#include <system_error>
#include <thread>

#include "tools/server/connections.h"

namespace hydrastore::server {
namespace {

using Phase = Connections::Phase;

constexpr unsigned kMaxConnections = 256;  // Each is a thread and two descriptors.
constexpr auto kBetweenSweeps = std::chrono::milliseconds(50);

struct Site {
  const Gate& gate;
  Limits limits;
  const Handler& handler;
  Connections connections{limits.time};
};

struct Arrival {
  Request request;
  std::size_t body_bytes = 0;  // Also those past the limit, which are not kept.
};

Fields FieldsOf(MHD_Connection* connection, MHD_ValueKind kind) {
  Fields fields;
  const auto add = [](void* to, MHD_ValueKind /*kind*/, const char* name, std::size_t name_size,
                      const char* value, std::size_t value_size) {
    static_cast<Fields*>(to)->emplace_back(std::string_view(name, name_size),
                                           std::string_view(value, value_size));
    return MHD_YES;
  };
  MHD_get_connection_values_n(connection, kind, add, &fields);
  return fields;
}

void CheckBodySize(std::size_t bytes, const Limits& limits) {
  if (bytes <= limits.body_bytes) return;
  throw Refusal(413, "too_large",
                absl::StrCat("a body may have ", limits.body_bytes,
                             " bytes; send it in parts, or use hydrastore ingest"));
}

// What can be answered from the headers is, before any of the body is read.
std::optional<Response> Begin(const Site& site, MHD_Connection* connection, Request& request) {
  request.query = FieldsOf(connection, MHD_GET_ARGUMENT_KIND);
  for (auto& [name, value] : FieldsOf(connection, MHD_HEADER_KIND)) {
    request.headers[absl::AsciiStrToLower(name)] = std::move(value);
  }
  std::optional<Response> response = site.gate.Admit(request);
  if (std::size_t bytes = 0; absl::SimpleAtoi(request.header("content-length"), &bytes))
    CheckBodySize(bytes, site.limits);
  return response;
}

MHD_Result Send(Site& site, MHD_Connection* connection, const Request& request, Response response) {
  site.connections.Enter(connection, Phase::kSending);
  site.gate.Label(request, response);
  response.headers.emplace_back("Content-Type", "application/json");
  const std::unique_ptr<MHD_Response, void (*)(MHD_Response*)> sent(
      MHD_create_response_from_buffer(response.json.size(), response.json.data(),
                                      MHD_RESPMEM_MUST_COPY),
      MHD_destroy_response);
  if (!sent) return MHD_NO;
  for (const auto& [name, value] : response.headers)
    MHD_add_response_header(sent.get(), name.c_str(), value.c_str());
  return MHD_queue_response(connection, response.status, sent.get());
}

// Called after the headers, for each part of the body, and at the end. MHD_NO hangs up.
MHD_Result OnRequest(void* context, MHD_Connection* connection, const char* path,
                     const char* method, const char* /*version*/, const char* part,
                     std::size_t* part_size, void** state) try {
  Site& site = *static_cast<Site*>(context);
  const bool begins = *state == nullptr;
  if (begins) *state = new Arrival{{method, path, {}, {}, {}}};
  auto& [request, body_bytes] = *static_cast<Arrival*>(*state);
  if (*part_size > 0) {  // No response may be sent now, so one for too large a body waits.
    body_bytes += *part_size;
    if (body_bytes <= site.limits.body_bytes) request.body.append(part, *part_size);
    *part_size = 0;
    return MHD_YES;
  }
  if (!site.connections.Enter(connection, begins ? Phase::kReceiving : Phase::kWorking))
    return MHD_NO;
  std::optional<Response> response;
  try {
    CheckBodySize(body_bytes, site.limits);
    response = begins ? Begin(site, connection, request) : site.handler(request);
  } catch (const Refusal& refusal) {
    response = refusal.response();
  } catch (const std::exception& failure) {
    response = Refusal(500, "system", failure.what()).response();
  }
  return response ? Send(site, connection, request, std::move(*response)) : MHD_YES;
} catch (const std::bad_alloc&) {
  return MHD_NO;
}

void OnCompleted(void* context, MHD_Connection* connection, void** state,
                 MHD_RequestTerminationCode /*why*/) {
  delete static_cast<Arrival*>(std::exchange(*state, nullptr));
  static_cast<Site*>(context)->connections.Enter(connection, Phase::kReceiving);
}

void OnConnection(void* context, MHD_Connection* connection, void** /*state*/,
                  MHD_ConnectionNotificationCode event) {
  Connections& connections = static_cast<Site*>(context)->connections;
  if (event == MHD_CONNECTION_NOTIFY_CLOSED) return connections.Remove(connection);
  connections.Add(
      connection,
      MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd);
}

}  // namespace

Listener::Listener(const std::string& host, std::uint16_t port) {
  addrinfo wanted{};
  wanted.ai_flags = AI_NUMERICHOST;
  wanted.ai_socktype = SOCK_STREAM;
  addrinfo* found = nullptr;
  if (getaddrinfo(host.c_str(), std::to_string(port).c_str(), &wanted, &found) != 0) {
    throw std::runtime_error(host + " is not an IP address");
  }
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> address(found, freeaddrinfo);
  const bool is_six = address->ai_family == AF_INET6;
  const std::string stem =
      is_six ? absl::StrCat("http://[", host, "]:") : absl::StrCat("http://", host, ":");

  socket_ = ::socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
  const int on = 1;
  if (socket_ < 0 || setsockopt(socket_, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) != 0 ||
      bind(socket_, address->ai_addr, address->ai_addrlen) != 0 ||
      listen(socket_, SOMAXCONN) != 0 ||
      getsockname(socket_, address->ai_addr, &address->ai_addrlen) != 0) {
    const int cause = errno;
    close(socket_);
    throw std::system_error(cause, std::generic_category(),
                            absl::StrCat("cannot listen on ", stem, port));
  }
  url_ = absl::StrCat(stem,
                      ntohs(is_six ? reinterpret_cast<sockaddr_in6*>(address->ai_addr)->sin6_port
                                   : reinterpret_cast<sockaddr_in*>(address->ai_addr)->sin_port));
}

Listener::~Listener() { close(socket_); }

void Serve(const Listener& listener, const Gate& gate, Limits limits, const Handler& handler,
           const std::stop_token& stop) {
  Site site{gate, limits, handler};
  const std::unique_ptr<MHD_Daemon, void (*)(MHD_Daemon*)> daemon(
      MHD_start_daemon(MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_THREAD_PER_CONNECTION | MHD_USE_ITC,
                       0, nullptr, nullptr, OnRequest, &site, MHD_OPTION_LISTEN_SOCKET,
                       listener.socket(), MHD_OPTION_CONNECTION_LIMIT, kMaxConnections,
                       MHD_OPTION_NOTIFY_COMPLETED, OnCompleted, &site,
                       MHD_OPTION_NOTIFY_CONNECTION, OnConnection, &site, MHD_OPTION_END),
      MHD_stop_daemon);
  if (!daemon) throw std::runtime_error("cannot start the server's thread");
  for (; !stop.stop_requested(); std::this_thread::sleep_for(kBetweenSweeps)) {
    site.connections.Sweep();
  }
  MHD_quiesce_daemon(daemon.get());  // Which also leaves the socket for the Listener to close.
  site.connections.Close();
  while (site.connections.Sweep()) std::this_thread::sleep_for(kBetweenSweeps);
}

}  // namespace hydrastore::server
