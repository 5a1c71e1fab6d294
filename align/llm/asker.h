#pragma once

#include <absl/container/flat_hash_map.h>

#include <array>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "align/llm/findings.h"
#include "align/llm/protocols.h"

namespace hydrastore::llm {

using Picks = std::vector<std::uint32_t>;

// Answers prompts from the stored replies or else, within the budget, from the model. Once the
// server has failed, it is left alone for the rest of this object's life. A prompt that failed
// earlier is sent again, since the server may have been mended, but its failure is not the
// server's.
class Asker {
 public:
  // `paid` counts the tokens against the budget.
  Asker(ChatModel& model, const ModelOptions& options, std::uint64_t& paid)
      : model_(model), options_(options), paid_(paid), spent_{options.llm.model} {}

  std::optional<Picks> Ask(const store::View& view, const Prompt& prompt);

  void SkipEarlierFailures();

  // The tokens of all that was asked, whenever they were paid.
  [[nodiscard]] std::uint64_t cost() const { return cost_; }
  [[nodiscard]] std::uint64_t paid() const { return paid_; }
  [[nodiscard]] std::size_t unsaved() const { return unsaved_.size(); }

  [[nodiscard]] bool failed() const;  // Whether the server has been given up.

  // Keeps the first problem.
  void Note(const std::string& problem);

  // What is new since the last call.
  Replies TakeReplies() { return std::exchange(unsaved_, {}); }
  ModelUsage TakeSpent();

 private:
  struct Outcome {
    std::optional<Picks> picks;
    std::uint64_t tokens = 0;
  };

  Outcome Pay(std::uint64_t hash, const Prompt& prompt, const store::ModelReply& earlier);

  ChatModel& model_;
  const ModelOptions& options_;
  std::uint64_t& paid_;
  std::uint64_t cost_ = 0;
  ModelUsage spent_;
  absl::flat_hash_map<std::uint64_t, Outcome> asked_;  // Failures too, so that none is paid twice.
  Replies unsaved_;
  // Of prompts that have failed never, once and more often. Each kind is given up apart, so that
  // the hopeless ones keep no other from its turn.
  std::array<int, 3> failures_in_a_row_{};
};

}  // namespace hydrastore::llm
