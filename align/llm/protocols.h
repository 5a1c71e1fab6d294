#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "align/llm/endpoint.h"

// The JSON that OpenAI-compatible servers and Anthropic speak.
namespace hydrastore::llm {

// At most `bytes` of the text, and no part of a character.
std::string Clipped(std::string_view text, std::size_t bytes);

// A JSON string without any '<', so that no text can pass for one of a model's control tokens.
std::string Quoted(std::string_view text);

// A question whose answer is one of the numbered options or none or, with `many`, any of them.
struct Prompt {
  // About what it and a short answer cost.
  [[nodiscard]] std::uint64_t Tokens() const { return (instruction.size() + data.size()) / 3 + 24; }

  std::string instruction;
  std::string data;
  std::uint32_t options = 0;
  bool many = false;
};

struct ChatReply {
  std::optional<std::vector<std::uint32_t>> picks;  // Counted from 0.
  std::string problem;                              // If there are none.
  std::uint64_t tokens = 0;
};

class ChatModel {
 public:
  ChatModel(const ModelServer& server, const std::stop_token& stop);

  // Throws ServerFailure, unless another prompt may fare better.
  ChatReply Ask(const Prompt& prompt, std::uint64_t max_reply_tokens);

 private:
  Endpoint endpoint_;
  bool takes_temperature_ = true;
};

struct Embeddings {
  std::vector<std::vector<float>> vectors;  // All of one size, and none all zeros.
  std::uint64_t tokens = 0;
  std::string problem{};  // If there are none.
};

class EmbeddingModel {
 public:
  static constexpr std::size_t kBatchSize = 64;

  EmbeddingModel(const ModelServer& server, const std::stop_token& stop);

  // Throws ServerFailure, unless other texts may fare better.
  Embeddings Embed(std::span<const std::string> texts);

 private:
  Endpoint endpoint_;
};

}  // namespace hydrastore::llm
