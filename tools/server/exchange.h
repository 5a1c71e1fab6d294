#pragma once

#include <absl/strings/str_cat.h>

#include <map>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "tools/formats/table/json_string.h"

// Requests and responses as plain values.
namespace hydrastore::server {

using Fields = std::vector<std::pair<std::string, std::string>>;

struct Request {
  // By its name in lower case. Empty if there is none.
  [[nodiscard]] std::string header(const std::string& name) const {
    const auto found = headers.find(name);
    return found == headers.end() ? "" : found->second;
  }

  std::string method;
  std::string path;
  Fields query;
  std::map<std::string, std::string> headers;
  std::string body;
};

struct Response {
  unsigned status = 200;
  std::string json{};
  Fields headers{};
};

// Whatever handles a request throws this to answer with an error.
class Refusal : public std::runtime_error {
 public:
  Refusal(unsigned status, const char* code, const std::string& message, Fields headers = {})
      : runtime_error(message),
        response_{status,
                  absl::StrCat(R"({"error":{"code":")", code, R"(","message":)",
                               formats::JsonString(message), "}}\n"),
                  std::move(headers)} {}

  [[nodiscard]] const Response& response() const { return response_; }

 private:
  Response response_;
};

inline Refusal BadRequest(const std::string& message) { return {400, "invalid_argument", message}; }

}  // namespace hydrastore::server
