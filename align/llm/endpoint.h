#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <string_view>

#include "hydrastore/models.h"

namespace hydrastore::llm {

// A server's failure, after which it is not worth asking more. The message holds no key.
class ServerFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Returns false if it was stopped.
bool Sleep(std::chrono::milliseconds delay, const std::stop_token& stop);

struct HttpReply {
  long status = 0;
  std::string body;
};

// One address that takes JSON by POST, for one thread at a time.
class Endpoint {
 public:
  // `path` ends the URL unless it speaks to Anthropic. Fails if the server's options, or the key in
  // the environment variable, are unusable. `stop` outlives this, and may be replaced between
  // posts.
  Endpoint(const ModelServer& server, std::string_view path, const char* key_variable,
           const std::stop_token& stop);

  // Tries three times where that may help. Without any reply, or past `max_bytes`, it fails.
  HttpReply Post(const std::string& body, std::size_t max_bytes);

  [[nodiscard]] std::string WithoutKey(std::string_view text) const;

  [[nodiscard]] const std::string& model() const { return server_.model; }
  [[nodiscard]] const std::string& host() const { return host_; }
  [[nodiscard]] bool is_anthropic() const { return is_anthropic_; }
  [[nodiscard]] const char* key_variable() const { return key_variable_; }

 private:
  void Locate(std::string_view path);
  [[nodiscard]] std::string Header(const char* name) const;
  [[nodiscard]] bool IsWorthRetrying(const HttpReply& reply) const;
  [[nodiscard]] std::chrono::milliseconds Delay(int attempt) const;

  ModelServer server_;
  const char* key_variable_;
  const std::stop_token& stop_;
  std::string key_;
  std::string url_;
  std::string host_;
  bool is_anthropic_ = false;
  std::shared_ptr<void> headers_;
  std::shared_ptr<void> curl_;
};

}  // namespace hydrastore::llm
