#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/server/exchange.h"

namespace hydrastore::server {

// Decides who may ask.
class Gate {
 public:
  // Throws std::invalid_argument if it would not be safe to listen on `host` like this.
  Gate(const std::string& host, std::optional<std::string> token, std::vector<std::string> origins);

  // Throws a Refusal, by the headers alone. Returns the answer to a browser's preflight.
  [[nodiscard]] std::optional<Response> Admit(const Request& request) const;

  // Tells a browser who may see the response.
  void Label(const Request& request, Response& response) const;

 private:
  [[nodiscard]] bool Allows(const std::string& origin) const;
  void CheckBrowser(const Request& request) const;

  std::optional<std::string> token_;
  std::vector<std::string> origins_;
};

}  // namespace hydrastore::server
