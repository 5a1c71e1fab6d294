#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <stop_token>
#include <string>

#include "tools/server/exchange.h"
#include "tools/server/gate.h"

namespace hydrastore::server {

struct Limits {
  std::size_t body_bytes;
  std::chrono::seconds time;  // For each of a request's headers, its body and its response.
};

// A socket that listens on an IP address. Port 0 is any that is free.
class Listener {
 public:
  Listener(const std::string& host, std::uint16_t port);
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  ~Listener();

  [[nodiscard]] int socket() const { return socket_; }
  [[nodiscard]] const std::string& url() const { return url_; }

 private:
  int socket_;
  std::string url_;
};

using Handler = std::function<Response(const Request&)>;

// Answers each connection on a thread of its own. After `stop`, it finishes the requests that have
// arrived whole, and returns.
void Serve(const Listener& listener, const Gate& gate, Limits limits, const Handler& handler,
           const std::stop_token& stop);

}  // namespace hydrastore::server
