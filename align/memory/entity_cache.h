#pragma once

#include <array>
#include <vector>

#include "align/memory/lazy_table.h"
#include "align/memory/node.h"
#include "align/memory/profile.h"
#include "align/memory/token_index.h"
#include "store/catalog.h"

namespace hydrastore::align {

// What is given about a source, which no evidence overrules.
struct Givens {
  std::vector<store::Judged> judged;
  std::vector<EntityId> same;  // Those judged the same or, failing that, its twin.

  [[nodiscard]] store::Ruling RulingOn(EntityId target) const;
  [[nodiscard]] bool blank() const { return judged.empty() && same.empty(); }
};

std::size_t HeapBytes(const Givens& givens);

// The engine's only way to the facts of a pair of graphs. Any number of threads may use the const
// methods at once; the others need the cache to themselves, and end every reference into it.
class EntityCache {
 public:
  EntityCache(const store::View& view, GraphPair pair);

  [[nodiscard]] EntityId size(Side side) const { return sides_[side].size; }
  [[nodiscard]] float entities() const {
    return static_cast<float>(size(kSource)) + static_cast<float>(size(kTarget));
  }
  // Without literals, and without the numbers of entities that were retracted.
  [[nodiscard]] EntityId described(Side side) const { return sides_[side].described; }
  [[nodiscard]] Role roles(Side side) const { return sides_[side].roles; }
  [[nodiscard]] EntityId name_vectors(Side side) const { return sides_[side].name_vectors; }
  [[nodiscard]] const TokenIndex& tokens() const { return tokens_; }

  [[nodiscard]] const Node& node(Side side, EntityId entity) const {
    return sides_[side].nodes.Get(entity, [&] { return LoadNode(side, entity); });
  }
  [[nodiscard]] const Timeline& timeline(Side side, EntityId entity) const {
    return sides_[side].timelines.Get(entity, [&] { return TimelineOf(side, node(side, entity)); });
  }
  [[nodiscard]] const Label& label(Side side, EntityId entity) const {
    return sides_[side].labels.Get(entity, [&] { return LoadLabel(side, entity); });
  }
  [[nodiscard]] const Givens& givens(EntityId source) const {
    return givens_.Get(source, [&] { return LoadGivens(source); });
  }

  // None of these is cached.
  [[nodiscard]] bool IsAlone(Side side, EntityId entity) const;  // By a person's word.
  [[nodiscard]] Timeline TimelineOf(Side side, const Node& node) const {
    return {node, side, tokens_, entities()};
  }
  [[nodiscard]] std::vector<float> ReadNameVector(Side side, EntityId entity) const;

  [[nodiscard]] bool IsLiteral(Side side, EntityId entity) const {
    return sides_[side].has_literals && label(side, entity).is_literal;
  }

  // The other graph's entity whose ID means the same, or the same literal; else kNoEntity.
  [[nodiscard]] EntityId Twin(Side side, EntityId entity) const;

  // Call after writes, with Forget for each entity that they changed.
  void CatchUp(const store::Catalog& catalog);
  void Forget(Side side, EntityId entity);
  void ForgetFacts(Side side, EntityId entity);  // Where its names and judgements are as they were.

  void ClearTimelines();
  void ClearLabels();
  void Clear();
  [[nodiscard]] std::size_t bytes() const;
  [[nodiscard]] std::uint64_t nodes_read() const;

 private:
  struct Tables {
    LazyTable<Node> nodes;
    LazyTable<Timeline> timelines;
    LazyTable<Label> labels;
    EntityId size = 0;
    EntityId described = 0;
    Role roles = 0;
    std::vector<Role> type_roles;
    EntityId name_vectors = 0;
    bool has_literals = false;
  };

  [[nodiscard]] Node LoadNode(Side side, EntityId entity) const;
  [[nodiscard]] Label LoadLabel(Side side, EntityId entity) const;
  [[nodiscard]] Givens LoadGivens(EntityId source) const;

  const store::View& view_;
  GraphPair pair_;
  TokenIndex tokens_;
  std::array<Tables, 2> sides_;
  LazyTable<Givens> givens_;
  bool has_loners_ = false;
  bool same_ids_ = false;
};

}  // namespace hydrastore::align
