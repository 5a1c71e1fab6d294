#include "tools/server/gate.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <arpa/inet.h>

#include <algorithm>
#include <string_view>

namespace hydrastore::server {
namespace {

constexpr std::size_t kMinTokenBytes = 16;

bool IsLoopback(const std::string& address) {
  in_addr four{};
  in6_addr six{};
  if (inet_pton(AF_INET, address.c_str(), &four) == 1) return ntohl(four.s_addr) >> 24U == 127;
  return inet_pton(AF_INET6, address.c_str(), &six) == 1 && IN6_IS_ADDR_LOOPBACK(&six);
}

// A page can make its own name resolve to loopback, but its requests then still carry that name.
bool NamesLoopback(const std::string& host) {
  if (host.starts_with('[')) return IsLoopback(host.substr(1, host.find(']') - 1));
  const std::string name = host.substr(0, host.find(':'));
  return absl::EqualsIgnoreCase(name, "localhost") || IsLoopback(name);
}

// As a browser spells it: a scheme, a host and perhaps a port.
bool IsOrigin(std::string_view text) {
  const std::size_t slashes = text.find("://");
  if (slashes == std::string_view::npos || slashes + 3 == text.size()) return false;
  return std::ranges::all_of(text.substr(slashes + 3), [](char c) {
    return absl::ascii_islower(c) || absl::ascii_isdigit(c) || absl::StrContains("-._:[]", c);
  });
}

// Its time does not depend on how much of a guess is right.
bool IsBearerOf(const std::string& authorization, const std::string& token) {
  constexpr char kScheme[] = "Bearer ";
  if (!absl::StartsWithIgnoreCase(authorization, kScheme)) return false;
  const std::string_view guess = std::string_view(authorization).substr(sizeof kScheme - 1);
  std::size_t difference = guess.size() ^ token.size();
  for (std::size_t at = 0; at < guess.size(); ++at) {
    difference |= static_cast<unsigned char>(guess[at] ^ token[at % token.size()]);
  }
  return difference == 0;
}

Refusal Forbidden(const std::string& message) { return {403, "forbidden", message}; }

}  // namespace

Gate::Gate(const std::string& host, std::optional<std::string> token,
           std::vector<std::string> origins)
    : token_(std::move(token)), origins_(std::move(origins)) {
  if (token_ &&
      (token_->size() < kMinTokenBytes || !std::ranges::all_of(*token_, absl::ascii_isgraph))) {
    throw std::invalid_argument(absl::StrCat("HYDRASTORE_TOKEN must be at least ", kMinTokenBytes,
                                             " ASCII characters, without spaces"));
  }
  if (!token_ && !IsLoopback(host)) {
    throw std::invalid_argument(host +
                                " is not a loopback address, such as 127.0.0.1 or ::1; any other "
                                "needs a token in HYDRASTORE_TOKEN");
  }
  for (const std::string& origin : origins_) {
    if (IsOrigin(origin)) continue;
    throw std::invalid_argument(
        origin +
        " is not an origin, such as https://kb.example.org:8443, in lower case and without a path");
  }
}

bool Gate::Allows(const std::string& origin) const {
  return std::ranges::count(origins_, origin) > 0;
}

// A browser names the page's origin whenever it writes, or lets a script read. For an image or a
// script tag it only says that some page asked; "none" is the address bar.
void Gate::CheckBrowser(const Request& request) const {
  const std::string site = request.header("sec-fetch-site");
  if (!request.headers.contains("origin") && (site.empty() || site == "none")) return;
  if (request.method != "GET" && request.method != "OPTIONS")
    throw Forbidden("a web page may not write");
  if (!Allows(request.header("origin")))
    throw Forbidden("this page may not read; see --allow-origin");
}

std::optional<Response> Gate::Admit(const Request& request) const {
  if (!token_ && !NamesLoopback(request.header("host"))) {
    throw Forbidden("without a token, the Host header must be localhost or a loopback address");
  }
  CheckBrowser(request);
  if (request.method == "OPTIONS" && Allows(request.header("origin"))) {
    return Response{204,
                    "",
                    {{"Access-Control-Allow-Methods", "GET"},
                     {"Access-Control-Allow-Headers", "Authorization"}}};
  }
  if (token_ && !IsBearerOf(request.header("authorization"), *token_)) {
    throw Refusal(401, "unauthorized", "send the token as \"Authorization: Bearer TOKEN\"",
                  {{"WWW-Authenticate", "Bearer"}});
  }
  return std::nullopt;
}

void Gate::Label(const Request& request, Response& response) const {
  response.headers.insert(response.headers.end(),
                          {{"Cache-Control", "no-store"}, {"X-Content-Type-Options", "nosniff"}});
  if (const std::string origin = request.header("origin"); Allows(origin)) {
    response.headers.emplace_back("Access-Control-Allow-Origin", origin);
  }
}

}  // namespace hydrastore::server
