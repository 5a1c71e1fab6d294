#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

// The optional help of a language model and of an encoder of names. docs/models.md describes it.
namespace hydrastore {

// Without a URL, no connection is opened.
struct ModelServer {
  // As "http://localhost:8080/v1". One that ends in "/messages", or is at api.anthropic.com, gets
  // Anthropic's protocol, and any other OpenAI's.
  std::string url{};
  std::string model{};
  std::chrono::milliseconds timeout = std::chrono::minutes(2);  // For one request.
};

// Align, Rebuild and a holder that aligns in the background use these. A write never waits for a
// model. A server's failure is no Error: the local answers stand, and Status tells of it.
struct ModelOptions {
  ModelServer llm{};    // Its key, if it needs one, is read from HYDRASTORE_LLM_KEY.
  ModelServer embed{};  // Likewise, from HYDRASTORE_EMBED_KEY.

  // The most tokens that the LLM gets while the Database is open. Without it, the verdicts that
  // stand may have cost 50 for each source.
  std::optional<std::uint64_t> llm_budget{};
  bool llm_all = false;  // Ask about every source, in doubt or not.

  // If set, it gets each prompt, with an estimate of its tokens, and nothing is sent to any server.
  std::function<void(std::string_view prompt, std::uint64_t tokens)> llm_dry_run{};
};

// What a store has asked of one kind of server, over its whole life.
struct ModelUsage {
  bool operator==(const ModelUsage&) const = default;

  std::string model{};  // The last that was used.
  std::uint64_t calls = 0;
  std::uint64_t tokens = 0;
  std::string problem{};  // Why it left work undone the last time, if it did.
};

}  // namespace hydrastore
