#pragma once

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <functional>
#include <mutex>
#include <stdexcept>
#include <string>
#include <thread>
#include <utility>
#include <vector>

namespace hydrastore::test {

inline std::string Http(int status, const std::string& body, const std::string& headers = "") {
  return "HTTP/1.1 " + std::to_string(status) + " \r\nConnection: close\r\n" + headers + "\r\n" +
         body;
}

// Listens on loopback, and answers each request, given as it was sent, with the script's bytes.
class ScriptedServer {
 public:
  using Script = std::function<std::string(const std::string& request)>;

  explicit ScriptedServer(Script script) : script_(std::move(script)) {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    auto* any = reinterpret_cast<sockaddr*>(&address);
    socklen_t size = sizeof address;
    if (bind(socket_, any, size) != 0 || listen(socket_, 16) != 0 ||
        getsockname(socket_, any, &size) != 0) {
      throw std::runtime_error("cannot listen on loopback");
    }
    url_ = "http://127.0.0.1:" + std::to_string(ntohs(address.sin_port));
    thread_ = std::thread([this] {
      for (int client = 0; (client = accept4(socket_, nullptr, nullptr, SOCK_CLOEXEC)) >= 0;) {
        Serve(client);
        close(client);
      }
    });
  }
  ScriptedServer(const ScriptedServer&) = delete;
  ScriptedServer& operator=(const ScriptedServer&) = delete;
  ~ScriptedServer() {
    shutdown(socket_, SHUT_RDWR);
    thread_.join();
    close(socket_);
  }

  [[nodiscard]] const std::string& url() const { return url_; }

  // Those since the last call.
  std::vector<std::string> TakeRequests() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(requests_, {});
  }

 private:
  static bool IsWhole(const std::string& request) {
    const std::string label = "Content-Length: ";
    const std::size_t head = request.find("\r\n\r\n");
    return head != std::string::npos &&
           request.size() >=
               head + 4 + std::stoul(request.substr(request.find(label) + label.size(), 10));
  }

  void Serve(int client) {
    std::string request;
    for (std::array<char, 4096> part{}; !IsWhole(request);) {
      const ssize_t size = read(client, part.data(), part.size());
      if (size <= 0) return;
      request.append(part.data(), size);
    }
    {
      const std::scoped_lock lock(mutex_);
      requests_.push_back(request);
    }
    const std::string reply = script_(request);
    send(client, reply.data(), reply.size(), MSG_NOSIGNAL);
  }

  Script script_;
  int socket_ = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  std::string url_;
  std::mutex mutex_;
  std::vector<std::string> requests_;
  std::thread thread_;
};

}  // namespace hydrastore::test
