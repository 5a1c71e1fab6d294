#include "align/llm/endpoint.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_replace.h>
#include <curl/curl.h>

#include <algorithm>
#include <condition_variable>
#include <cstdlib>
#include <mutex>
#include <random>
#include <utility>
#include <vector>

#include "store/failure.h"

namespace hydrastore::llm {
namespace {

using namespace std::chrono_literals;
using std::chrono::milliseconds;

constexpr int kAttempts = 3;
constexpr milliseconds kToConnect = 10s;
constexpr milliseconds kLongestDelay = 120s;  // A server that asks for more has failed.

void Require(bool holds, const std::string& message) {
  if (!holds) throw store::Failure(ErrorCode::kInvalidArgument, message);
}

// Empty if the URL lacks that part.
std::string PartOf(CURLU* url, CURLUPart part) {
  char* text = nullptr;
  curl_url_get(url, part, &text, 0);
  const std::unique_ptr<char, decltype(&curl_free)> owner(text, curl_free);
  return text == nullptr ? "" : text;
}

bool IsLoopback(const std::string& host) {
  return host == "localhost" || host.ends_with(".localhost") || host == "[::1]" ||
         (host.starts_with("127.") && host.find_first_not_of("0123456789.") == std::string::npos);
}

struct Sink {
  std::string& body;
  std::size_t max_bytes;
};

std::size_t Receive(char* data, std::size_t /*one*/, std::size_t size, void* to) {
  const Sink& sink = *static_cast<Sink*>(to);
  if (sink.body.size() + size > sink.max_bytes) return 0;
  sink.body.append(data, size);
  return size;
}

int IsStopped(void* stop, curl_off_t /*unused*/, curl_off_t /*unused*/, curl_off_t /*unused*/,
              curl_off_t /*unused*/) {
  return static_cast<const std::stop_token*>(stop)->stop_requested() ? 1 : 0;
}

}  // namespace

bool Sleep(milliseconds delay, const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, stop, delay, [] { return false; });
  return !stop.stop_requested();
}

Endpoint::Endpoint(const ModelServer& server, std::string_view path, const char* key_variable,
                   const std::stop_token& stop)
    : server_(server), key_variable_(key_variable), stop_(stop) {
  Require(!server.url.empty() && !server.model.empty(), "a model needs both a URL and a name");
  Require(server.timeout > 0ms, "a model's timeout must be above 0");
  if (const char* key = std::getenv(key_variable)) key_ = key;
  absl::StripAsciiWhitespace(&key_);
  Require(std::ranges::all_of(key_, absl::ascii_isgraph),
          absl::StrCat(key_variable, " holds a space, or a character that no key has"));
  static const CURLcode started = curl_global_init(CURL_GLOBAL_DEFAULT);
  Locate(path);

  std::vector<std::string> lines = {"Content-Type: application/json", "Expect:"};
  if (is_anthropic_) lines.emplace_back("anthropic-version: 2023-06-01");
  if (!key_.empty())
    lines.push_back(absl::StrCat(is_anthropic_ ? "x-api-key: " : "Authorization: Bearer ", key_));
  curl_slist* headers = nullptr;
  for (const std::string& line : lines) headers = curl_slist_append(headers, line.c_str());
  headers_ = std::shared_ptr<curl_slist>(headers, curl_slist_free_all);

  CURL* curl = curl_easy_init();
  curl_.reset(curl, curl_easy_cleanup);
  if (started != CURLE_OK || curl == nullptr) throw std::runtime_error("libcurl did not start");
  // Redirects stay off, as libcurl would hand x-api-key to the new address.
  curl_easy_setopt(curl, CURLOPT_URL, url_.c_str());
  curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT_MS, static_cast<long>(kToConnect.count()));
  curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, static_cast<long>(server.timeout.count()));
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, Receive);
  curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
  curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, IsStopped);
  if (IsLoopback(host_)) curl_easy_setopt(curl, CURLOPT_NOPROXY, "*");
}

// No message shows the URL, whose query may hold a secret.
void Endpoint::Locate(std::string_view path) {
  const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> url(curl_url(), curl_url_cleanup);
  const bool parses = curl_url_set(url.get(), CURLUPART_URL, server_.url.c_str(), 0) == CURLUE_OK;
  const std::string scheme = PartOf(url.get(), CURLUPART_SCHEME);
  Require(parses && (scheme == "http" || scheme == "https"),
          "a model's URL must be like http://localhost:8080/v1, or start with https://");
  Require((PartOf(url.get(), CURLUPART_USER) + PartOf(url.get(), CURLUPART_PASSWORD)).empty(),
          absl::StrCat("a model's URL takes no user or password; put the key in ", key_variable_));
  host_ = absl::AsciiStrToLower(PartOf(url.get(), CURLUPART_HOST));

  std::string whole = PartOf(url.get(), CURLUPART_PATH);
  whole.erase(whole.find_last_not_of('/') + 1);
  if (whole.empty()) whole = std::string("/v1");
  is_anthropic_ = whole.ends_with("/messages") || host_ == "api.anthropic.com";
  if (is_anthropic_) path = "/messages";
  if (!whole.ends_with(path)) whole += path;
  curl_url_set(url.get(), CURLUPART_PATH, whole.c_str(), 0);
  url_ = PartOf(url.get(), CURLUPART_URL);
}

HttpReply Endpoint::Post(const std::string& body, std::size_t max_bytes) {
  CURL* curl = curl_.get();
  curl_easy_setopt(curl, CURLOPT_POSTFIELDS, body.c_str());
  curl_easy_setopt(curl, CURLOPT_MAXFILESIZE_LARGE, static_cast<curl_off_t>(max_bytes));
  curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &stop_);
  for (int attempt = 1;; ++attempt) {
    HttpReply reply;
    Sink sink{reply.body, max_bytes};
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &sink);
    const CURLcode outcome = curl_easy_perform(curl);
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &reply.status);
    if (outcome == CURLE_WRITE_ERROR || outcome == CURLE_FILESIZE_EXCEEDED) {
      throw ServerFailure(absl::StrCat(host_, " sent a reply of over ", max_bytes >> 20U, " MiB"));
    }
    long bytes_sent = 0;
    curl_easy_getinfo(curl, CURLINFO_REQUEST_SIZE, &bytes_sent);
    // A request that timed out after it was sent may still be worked on, and paid for.
    const bool may_be_running = outcome == CURLE_OPERATION_TIMEDOUT && bytes_sent > 0;
    const bool may_help = outcome == CURLE_OK ? IsWorthRetrying(reply) : !may_be_running;
    const milliseconds delay = Delay(attempt);
    if (may_help && attempt < kAttempts && delay <= kLongestDelay && Sleep(delay, stop_)) continue;
    if (outcome == CURLE_OK) return reply;
    throw ServerFailure(absl::StrCat("no reply from ", host_, ": ", curl_easy_strerror(outcome)));
  }
}

std::string Endpoint::Header(const char* name) const {
  curl_header* header = nullptr;
  const CURLHcode outcome = curl_easy_header(curl_.get(), name, 0, CURLH_HEADER, -1, &header);
  return outcome == CURLHE_OK ? header->value : "";
}

bool Endpoint::IsWorthRetrying(const HttpReply& reply) const {
  const long status = reply.status;
  if (status < 400 || reply.body.find("insufficient_quota") != std::string::npos) return false;
  if (const std::string advice = Header("x-should-retry"); !advice.empty()) return advice == "true";
  return status == 408 || status == 409 || status == 429 || status >= 500;
}

milliseconds Endpoint::Delay(int attempt) const {
  if (double asked = 0; absl::SimpleAtod(Header("retry-after-ms"), &asked) && asked >= 0) {
    return milliseconds(static_cast<std::int64_t>(std::min(asked, 1e9)));
  }
  curl_off_t seconds = 0;
  curl_easy_getinfo(curl_.get(), CURLINFO_RETRY_AFTER, &seconds);
  if (seconds > 0) return std::chrono::seconds(std::min<curl_off_t>(seconds, 1'000'000));
  return milliseconds(375 + std::random_device()() % 125) * attempt;
}

std::string Endpoint::WithoutKey(std::string_view text) const {
  return key_.empty() ? std::string(text)
                      : absl::StrReplaceAll(std::string(text), {{key_, "[key]"}});
}

}  // namespace hydrastore::llm
