#pragma once

#include <sys/socket.h>
#include <unistd.h>

#include <chrono>
#include <cstdint>
#include <map>
#include <mutex>

namespace hydrastore::server {

// Holds each connection to its time limit. A limit on silence alone would let a client that sends a
// byte now and then stay for ever. Any thread may call any method.
class Connections {
 public:
  using Id = const void*;
  enum class Phase : std::uint8_t { kReceiving, kWorking, kSending };

  explicit Connections(std::chrono::seconds limit) : limit_(limit) {}

  // It keeps a copy of the descriptor, whose number cannot pass to another file meanwhile.
  void Add(Id id, int socket) {
    const std::scoped_lock lock(mutex_);
    open_[id] = {dup(socket), Phase::kReceiving, Clock::now() + limit_};
  }

  void Remove(Id id) {
    const std::scoped_lock lock(mutex_);
    if (const auto entry = open_.extract(id)) close(entry.mapped().socket);
  }

  // Starts the connection's time anew. Returns false if it has been cut.
  bool Enter(Id id, Phase phase) {
    const std::scoped_lock lock(mutex_);
    const auto found = open_.find(id);
    if (found == open_.end() || found->second.is_cut) return false;
    Connection& connection = found->second;
    connection.phase = phase;
    connection.deadline = Clock::now() + limit_;
    // A busy client's next request would slip in between two sweeps.
    connection.is_cut = IsDismissed(connection);
    return !connection.is_cut;
  }

  // From now on, a connection is cut as soon as it is owed nothing.
  void Close() {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
  }

  // Cuts those whose time is up. Returns whether any others are left.
  bool Sweep() {
    const std::scoped_lock lock(mutex_);
    bool any_left = false;
    for (auto& [id, each] : open_) {
      const bool is_late = each.phase != Phase::kWorking && each.deadline < Clock::now();
      each.is_cut |= is_late || IsDismissed(each);
      if (each.is_cut) shutdown(each.socket, SHUT_RDWR);
      any_left |= !each.is_cut;
    }
    return any_left;
  }

 private:
  using Clock = std::chrono::steady_clock;
  struct Connection {
    int socket;
    Phase phase;
    Clock::time_point deadline;
    bool is_cut = false;
  };

  [[nodiscard]] bool IsDismissed(const Connection& connection) const {
    return closing_ && connection.phase == Phase::kReceiving;
  }

  std::chrono::seconds limit_;
  std::mutex mutex_;
  bool closing_ = false;
  std::map<Id, Connection> open_;
};

}  // namespace hydrastore::server
