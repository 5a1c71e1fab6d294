#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <utility>

#include "align/api/write/request.h"

namespace hydrastore::api {

// The folder through which guests reach a store's holder. A request is a file that appears whole,
// by a rename, and is removed once its reply has appeared beside it.
class Inbox {
 public:
  // A guest's request. It is withdrawn, if it is still there, when this goes.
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
  };

  explicit Inbox(std::filesystem::path folder) : folder_(std::move(folder)) {}

  // Answers the requests that are waiting: writes first, and the oldest first. Returns whether
  // there were any.
  enum class Kinds : bool { kWrites, kAll };
  bool Serve(Kinds kinds, absl::FunctionRef<Reply(Request, std::uint64_t id)> perform) const;

  // Removes what guests that were killed left behind, other than requests.
  void Sweep() const;

 private:
  std::filesystem::path folder_;
};

}  // namespace hydrastore::api
