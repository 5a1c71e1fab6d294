#pragma once

#include <array>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "align/fuse/reasoner.h"
#include "align/llm/protocols.h"
#include "align/project/mask.h"
#include "align/world.h"
#include "store/directory.h"

namespace hydrastore::llm {

using align::EntityId;
using align::Fact;
using align::Side;

// The few names that a model sees, in byte order. An ID that is a code is none.
std::vector<std::string> NamesOf(const store::Entity& entity);

// Puts entities into words. No belief goes into a prompt, so it stays the same while they move.
class Prompter {
 public:
  static constexpr std::size_t kFacts = 3;  // Of each entity, in a selection.

  Prompter(const align::World& world, const store::View& view);

  // The most telling facts of `node`, one for each relation. Those at the source's times go first.
  [[nodiscard]] std::vector<Fact> Telling(const align::Node& node, EntityId source,
                                          std::size_t count) const;

  // Which option is the source? A conflict gets twice the facts.
  [[nodiscard]] Prompt Select(EntityId source, std::span<const align::Option> options) const;
  [[nodiscard]] Prompt Resolve(EntityId source, std::span<const align::Option> options) const;

  // Which pairs, of a fact of the source and one of the target, tell of the same thing?
  [[nodiscard]] Prompt Supplement(EntityId source, EntityId target,
                                  std::span<const std::pair<Fact, Fact>> pairs) const;

  // Which of these facts of the target bear on the source?
  [[nodiscard]] Prompt Trim(EntityId source, EntityId target, std::span<const Fact> facts) const;

 private:
  [[nodiscard]] std::string Names(Side side, EntityId entity) const;
  [[nodiscard]] std::string Sentence(Side side, const Fact& fact) const;
  [[nodiscard]] std::string Portrait(Side side, EntityId entity, std::span<const Fact> facts) const;
  [[nodiscard]] std::string Subject(EntityId source, std::size_t facts) const;
  [[nodiscard]] std::string LineUp(EntityId source, std::span<const align::Option> options,
                                   std::size_t facts) const;

  const align::World& world_;
  const store::View& view_;
  std::array<std::vector<std::string>, 2> relations_;
};

}  // namespace hydrastore::llm
