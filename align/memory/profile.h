#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "align/memory/node.h"
#include "align/memory/token_index.h"
#include "store/directory.h"

// An entity's dates and names as weighted tokens, ready to be compared.
namespace hydrastore::align {

struct WeightedToken {
  [[nodiscard]] std::uint64_t key() const { return token.bits(); }

  store::Token token;
  float weight;           // Rare tokens weigh more. A vector's weights have length 1.
  std::uint32_t holders;  // In the other graph.
};
using TokenVector = std::span<const WeightedToken>;  // In order of key.

class Timeline {
 public:
  Timeline() = default;
  Timeline(const Node& node, Side side, const TokenIndex& index, float entities);

  TokenVector operator[](store::Channel channel) const {
    return TokenVector(tokens_).subspan(starts_[channel], starts_[channel + 1] - starts_[channel]);
  }
  [[nodiscard]] bool blank() const { return tokens_.empty(); }

  // The years of its earliest date and its latest.
  [[nodiscard]] float first_year() const { return first_year_; }
  [[nodiscard]] float last_year() const { return last_year_; }

  friend std::size_t HeapBytes(const Timeline& timeline);

 private:
  std::vector<WeightedToken> tokens_;
  std::array<std::uint32_t, store::kTimeChannelCount + 1> starts_{};
  float first_year_ = std::numeric_limits<float>::max();
  float last_year_ = std::numeric_limits<float>::lowest();
};

struct Word {
  std::uint16_t offset;
  std::uint16_t length;
  std::uint16_t ordinal;  // 3 for "third", "3rd" and "iii"; else 0.
  float rarity;           // From 0, if every entity's name has it, to 1.
};

struct Name {
  // The token vectors are left for the caller to fill.
  Name(std::string folded_name, absl::FunctionRef<float(std::string_view word)> rarity);

  [[nodiscard]] std::string_view text(const Word& word) const {
    return std::string_view(folded).substr(word.offset, word.length);
  }

  std::string folded;
  std::vector<WeightedToken> trigrams;
  std::vector<WeightedToken> word_tokens;
  std::vector<Word> words;     // In their order.
  std::size_t main_words = 0;  // The rest are a qualifier in brackets.
  float distinction = 1;       // Falls to 0 as more of its graph is called the same, say "Unknown".
};

struct Label {
  Label() = default;
  Label(store::Entity entity, Side side, const TokenIndex& index, float entities, bool same_ids);

  [[nodiscard]] bool blank() const { return names.empty() && !is_literal && shared_id.empty(); }

  std::vector<Name> names;
  bool is_literal = false;
  std::string shared_id;  // Its ID, if an equal ID in the other graph is the same thing.
};

std::size_t HeapBytes(const Label& label);

}  // namespace hydrastore::align
