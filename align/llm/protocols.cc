#include "align/llm/protocols.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_replace.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>
#include <utility>

#include "hydrastore/write.h"
#include "store/failure.h"

namespace hydrastore::llm {
namespace {

using Json = nlohmann::json;

constexpr std::size_t kMaxChatBytes = std::size_t{1} << 20U;
constexpr std::size_t kMaxEmbeddingBytes = std::size_t{16} << 20U;

std::string Dump(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json Parse(std::string_view text) { return Json::parse(text, nullptr, /*allow_exceptions=*/false); }

// Null where there is no such member.
const Json& At(const Json& json, const char* name) {
  static const Json missing;
  const auto found = json.find(name);
  return found == json.end() ? missing : *found;
}

std::string TextOf(const Json& json) { return json.is_string() ? json.get<std::string>() : ""; }

// 0 where the server does not say. Anthropic counts cached input apart.
std::uint64_t TokensOf(const Json& reply) {
  std::uint64_t tokens = 0;
  for (const char* name : {"prompt_tokens", "completion_tokens", "input_tokens", "output_tokens",
                           "cache_creation_input_tokens", "cache_read_input_tokens"}) {
    const Json& count = At(At(reply, "usage"), name);
    if (count.is_number_unsigned()) tokens += count.get<std::uint32_t>();
  }
  return tokens;
}

std::string Complaint(const Endpoint& endpoint, const HttpReply& reply) {
  const std::string start = absl::StrCat(endpoint.host(), " answered ", reply.status);
  if (reply.status / 100 == 3) return start + ", a redirect, which is never followed";
  // These messages quote parts of the key.
  if (reply.status == 401 || reply.status == 403) {
    return absl::StrCat(start, "; check the key in ", endpoint.key_variable());
  }
  const Json body = Parse(reply.body);
  const Json& error = At(body, "error");
  const std::string message = TextOf(error) + TextOf(At(error, "message"));
  return message.empty() ? start : start + ": " + Clipped(endpoint.WithoutKey(message), 300);
}

const char* FieldOf(const Prompt& prompt) { return prompt.many ? "choices" : "choice"; }

// By enumeration, since Anthropic takes no minimum or maximum.
Json Schema(const Endpoint& endpoint, const Prompt& prompt) {
  std::vector<std::uint32_t> allowed(prompt.options + (prompt.many ? 0 : 1));
  std::iota(allowed.begin(), allowed.end(), prompt.many ? 1 : 0);
  Json answer = {{"type", "integer"}, {"enum", allowed}};
  if (prompt.many) answer = {{"type", "array"}, {"items", answer}};
  // Or a small model repeats its picks until the request times out.
  if (prompt.many && !endpoint.is_anthropic()) answer["maxItems"] = prompt.options;
  return {{"type", "object"},
          {"properties", {{FieldOf(prompt), answer}}},
          {"required", Json::array({FieldOf(prompt)})},
          {"additionalProperties", false}};
}

Json ChatRequest(const Endpoint& endpoint, const Prompt& prompt, std::uint64_t max_tokens) {
  const Json question = {{"role", "user"}, {"content", prompt.data}};
  const Json schema = Schema(endpoint, prompt);
  if (endpoint.is_anthropic()) {
    return {{"model", endpoint.model()},
            {"max_tokens", max_tokens},
            {"system", prompt.instruction},
            {"messages", Json::array({question})},
            {"output_config", {{"format", {{"type", "json_schema"}, {"schema", schema}}}}}};
  }
  const Json format = {{"name", "verdict"}, {"strict", true}, {"schema", schema}};
  // OpenAI's reasoning models refuse the old name, and Ollama ignores the new.
  const bool is_openai = endpoint.host() == "api.openai.com";
  return {
      {"model", endpoint.model()},
      {is_openai ? "max_completion_tokens" : "max_tokens", max_tokens},
      {"messages", Json::array({{{"role", "system"}, {"content", prompt.instruction}}, question})},
      {"response_format", {{"type", "json_schema"}, {"json_schema", format}}}};
}

// Empty for a reply that was cut short or refused, which must not be read as "none".
std::string FinishedText(const Json& reply) {
  std::string text;
  if (At(reply, "stop_reason") == "end_turn") {
    for (const Json& block : At(reply, "content")) {
      if (At(block, "type") == "text") text += TextOf(At(block, "text"));
    }
  }
  for (const Json& choice : At(reply, "choices")) {
    if (At(choice, "finish_reason") == "stop") text = TextOf(At(At(choice, "message"), "content"));
  }
  return text;
}

// The answer is the last object, after any thoughts and within any code fence.
std::optional<std::vector<std::uint32_t>> Picks(const Prompt& prompt, std::string_view text) {
  const std::size_t open = text.rfind('{');
  if (open == std::string_view::npos) return std::nullopt;
  text.remove_prefix(open);
  const Json object = Parse(text.substr(0, text.find('}') + 1));
  const Json& answer = At(object, FieldOf(prompt));
  if (prompt.many ? !answer.is_array() : !answer.is_number()) return std::nullopt;
  std::vector<std::uint32_t> picks;
  for (const Json& number : answer) {  // A lone number is a range of itself.
    if (!number.is_number_unsigned() || number.get<std::uint64_t>() > prompt.options)
      return std::nullopt;
    if (number != 0) picks.push_back(number.get<std::uint32_t>() - 1);
  }
  return picks;
}

// Empty unless it is a usable vector.
std::vector<float> VectorOf(const Json& numbers) {
  if (!numbers.is_array() || numbers.size() > kMaxNameVectorSize) return {};
  std::vector<float> vector;
  double square = 0;
  for (const Json& number : numbers) {
    if (!number.is_number()) return {};
    square += number.get<double>() * number.get<double>();
  }
  if (!std::isnormal(square)) return {};
  for (const Json& number : numbers) {
    vector.push_back(static_cast<float>(number.get<double>() / std::sqrt(square)));
  }
  return vector;
}

}  // namespace

std::string Clipped(std::string_view text, std::size_t bytes) {
  while (bytes > 0 && bytes < text.size() && (text[bytes] & 0xC0) == 0x80) --bytes;
  return std::string(text.substr(0, bytes));
}

std::string Quoted(std::string_view text) {
  return absl::StrReplaceAll(Dump(text), {{"<", "\\u003c"}});
}

ChatModel::ChatModel(const ModelServer& server, const std::stop_token& stop)
    : endpoint_(server, "/chat/completions", "HYDRASTORE_LLM_KEY", stop) {}

ChatReply ChatModel::Ask(const Prompt& prompt, std::uint64_t max_reply_tokens) {
  Json request = ChatRequest(endpoint_, prompt, max_reply_tokens);
  if (takes_temperature_) request["temperature"] = 0;
  const HttpReply http = endpoint_.Post(Dump(request), kMaxChatBytes);
  if (http.status == 400 && http.body.find("temperature") != std::string::npos &&
      std::exchange(takes_temperature_, false)) {
    return Ask(prompt, max_reply_tokens);
  }
  if (http.status == 400) return {std::nullopt, Complaint(endpoint_, http)};  // Perhaps too long.
  if (http.status != 200) throw ServerFailure(Complaint(endpoint_, http));

  const Json body = Parse(http.body);
  ChatReply reply{Picks(prompt, FinishedText(body)), "", TokensOf(body)};
  if (reply.tokens == 0) reply.tokens = prompt.Tokens();
  if (!reply.picks) reply.problem = "a reply was cut short, refused, or not the JSON asked for";
  return reply;
}

EmbeddingModel::EmbeddingModel(const ModelServer& server, const std::stop_token& stop)
    : endpoint_(server, "/embeddings", "HYDRASTORE_EMBED_KEY", stop) {
  if (endpoint_.is_anthropic()) {
    throw store::Failure(ErrorCode::kInvalidArgument, "the Messages API has no embeddings");
  }
}

Embeddings EmbeddingModel::Embed(std::span<const std::string> texts) {
  const Json request = {{"model", endpoint_.model()},
                        {"input", std::vector(texts.begin(), texts.end())}};
  const HttpReply http = endpoint_.Post(Dump(request), kMaxEmbeddingBytes);
  // Each is some server's answer to too long a text, or too many.
  if (http.status == 400 || http.status == 413 || http.status == 422 || http.status == 500) {
    return {{}, 0, Complaint(endpoint_, http)};
  }
  if (http.status != 200) throw ServerFailure(Complaint(endpoint_, http));

  const Json body = Parse(http.body);
  const Json& data = At(body, "data");
  Embeddings embeddings{std::vector<std::vector<float>>(texts.size()), TokensOf(body)};
  auto& vectors = embeddings.vectors;
  for (const Json& item : data) {
    const Json& index = At(item, "index");
    if (index.is_number_unsigned() && index.get<std::size_t>() < vectors.size()) {
      vectors[index.get<std::size_t>()] = VectorOf(At(item, "embedding"));
    }
  }
  const auto is_unfit = [&](const auto& one) {
    return one.empty() || one.size() != vectors.front().size();
  };
  if (data.size() != texts.size() || std::ranges::any_of(vectors, is_unfit)) {
    throw ServerFailure(endpoint_.host() + " did not send one vector of one size for each name");
  }
  return embeddings;
}

}  // namespace hydrastore::llm
