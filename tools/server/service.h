#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <stop_token>

#include "hydrastore/options.h"
#include "tools/server/exchange.h"

namespace hydrastore::server {

// Holds a store, aligns it in the background, and answers the requests of docs/http.md.
class Service {
 public:
  // No request waits for longer than `patience`, or after `stop`.
  Service(const std::filesystem::path& store, Options options, std::chrono::seconds patience,
          std::stop_token stop);
  ~Service();

  // Throws a Refusal for an error. Any thread may call it.
  Response Answer(const Request& request);

 private:
  class Routes;
  std::unique_ptr<Routes> routes_;
};

}  // namespace hydrastore::server
