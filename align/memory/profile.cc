#include "align/memory/profile.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "align/memory/lazy_table.h"
#include "store/names.h"

namespace hydrastore::align {
namespace {

// Up to this many holders count the same. A profile keeps the counts of the moment when it was
// read, and the first of some namesakes must gain nothing from having been alone then.
constexpr float kFewHolders = 8;

std::uint16_t Ordinal(std::string_view word) {
  constexpr std::array<std::string_view, 36> kSpellings = {
      "first",   "1st",  "i",   "second",   "2nd",  "ii",   "third",   "3rd",  "iii",
      "fourth",  "4th",  "iv",  "fifth",    "5th",  "v",    "sixth",   "6th",  "vi",
      "seventh", "7th",  "vii", "eighth",   "8th",  "viii", "ninth",   "9th",  "ix",
      "tenth",   "10th", "x",   "eleventh", "11th", "xi",   "twelfth", "12th", "xii"};
  const auto* found = std::ranges::find(kSpellings, word);
  return found == kSpellings.end()
             ? 0
             : static_cast<std::uint16_t>(1 + (found - kSpellings.begin()) / 3);
}

void Normalise(std::span<WeightedToken> tokens) {
  float squares = 0;
  for (const WeightedToken& token : tokens) squares += token.weight * token.weight;
  for (WeightedToken& token : tokens) token.weight /= std::sqrt(squares);
}

WeightedToken Weigh(store::Token token, std::int32_t count, Side side, const TokenIndex& index,
                    float entities) {
  const auto holders = index.Counts(token);
  const float least = std::clamp(entities / 50, 1.F, kFewHolders);
  const float both = std::max(least, static_cast<float>(holders[kSource] + holders[kTarget]));
  const float rarity = std::log((entities + 1) / both);
  return {token, std::sqrt(static_cast<float>(count)) * rarity, holders[Other(side)]};
}

Name ReadName(std::string folded, Side side, const TokenIndex& index, float entities) {
  Name name(std::move(folded), [&](std::string_view word) {
    return Weigh(store::WordToken(word), 1, side, index, entities).weight / std::log(entities + 1);
  });
  name.trigrams.reserve(name.folded.size());
  thread_local std::vector<store::Token> tokens;
  tokens.clear();
  store::AddNameTokens(name.folded, tokens);
  store::CountTokens(tokens, [&](store::Token token, std::int32_t count) {
    (token.channel() == store::kTrigrams ? name.trigrams : name.word_tokens)
        .push_back(Weigh(token, count, side, index, entities));
  });
  name.word_tokens.shrink_to_fit();
  Normalise(name.trigrams);
  Normalise(name.word_tokens);
  const auto namesakes = index.Counts(store::WholeNameToken(name.folded))[side];
  const float crowding = std::log(std::max(1.F, static_cast<float>(namesakes) / kFewHolders));
  name.distinction = std::max(0.F, 1 - crowding / std::log(1 + entities / (2 * kFewHolders)));
  return name;
}

}  // namespace

Timeline::Timeline(const Node& node, Side side, const TokenIndex& index, float entities) {
  thread_local std::vector<store::Token> tokens;
  thread_local std::vector<WeightedToken> weighted;
  tokens.clear();
  weighted.clear();
  for (const Fact& fact : node.facts()) {
    store::AddTimeTokens(fact.start, fact.end, tokens);
    for (const Date date : {fact.start, fact.end}) {
      if (!date.known()) continue;
      first_year_ = std::min(first_year_, static_cast<float>(date.year()));
      last_year_ = std::max(last_year_, static_cast<float>(date.year()));
    }
  }
  store::CountTokens(tokens, [&](store::Token token, std::int32_t count) {
    weighted.push_back(Weigh(token, count, side, index, entities));
    ++starts_[token.channel() + 1];
  });
  tokens_ = weighted;
  for (std::size_t channel = 0; channel < store::kTimeChannelCount; ++channel) {
    Normalise(std::span(tokens_).subspan(starts_[channel], starts_[channel + 1]));
    starts_[channel + 1] += starts_[channel];
  }
}

std::size_t HeapBytes(const Timeline& timeline) { return HeapBytes(timeline.tokens_); }

Name::Name(std::string folded_name, absl::FunctionRef<float(std::string_view word)> rarity)
    : folded(std::move(folded_name)) {
  const std::size_t qualifier = folded.find('(');
  for (const std::string_view word : store::Words(folded)) {
    const auto offset = static_cast<std::uint16_t>(word.data() - folded.data());
    words.push_back({offset, static_cast<std::uint16_t>(word.size()), Ordinal(word), rarity(word)});
    if (offset < qualifier) ++main_words;
  }
}

Label::Label(store::Entity entity, Side side, const TokenIndex& index, float entities,
             bool same_ids)
    : is_literal(store::IsLiteral(entity.id)) {
  const bool is_blank_node = entity.id.starts_with("_:");
  if (entity.described &&
      (is_literal || store::IsAbsoluteIri(entity.id) || (same_ids && !is_blank_node))) {
    shared_id = std::move(entity.id);
  }
  names.reserve(entity.folded_names.size());
  for (std::string& folded : entity.folded_names) {
    names.push_back(ReadName(std::move(folded), side, index, entities));
  }
}

std::size_t HeapBytes(const Label& label) {
  std::size_t bytes = HeapBytes(label.names) + label.shared_id.size();
  for (const Name& name : label.names) {
    bytes += name.folded.size() + HeapBytes(name.trigrams) + HeapBytes(name.word_tokens) +
             HeapBytes(name.words);
  }
  return bytes;
}

}  // namespace hydrastore::align
