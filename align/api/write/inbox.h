#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <utility>

#include "align/api/write/request.h"

namespace hydrastore::api {

// The folder through which guests reach a store's holder. A request is a file that appears whole,
// by a rename, and is removed once its reply has appeared beside it.
class Inbox {
 public:
  using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

  // A guest's request. It is withdrawn, if it is still there, when this goes or its process dies.
  class Ticket {
   public:
    Ticket(const std::filesystem::path& folder, Request request);
    Ticket(const Ticket&) = delete;
    Ticket& operator=(const Ticket&) = delete;
    ~Ticket();

    // Nothing while the request waits. Throws the failure that the holder met.
    [[nodiscard]] std::optional<Reply> Collect() const;

   private:
    std::filesystem::path request_;
    File presence_;  // Locked for as long as the guest waits.
  };

  explicit Inbox(std::filesystem::path folder) : folder_(std::move(folder)) {}

  // Answers the requests of one kind, the oldest first. Returns whether there were any.
  enum class Kind : bool { kWrites, kAlignments };
  bool Serve(Kind kind, absl::FunctionRef<Reply(Request, std::uint64_t id)> perform) const;

  // Removes what guests that were killed left behind.
  void Sweep() const;

 private:
  std::filesystem::path folder_;
};

}  // namespace hydrastore::api
