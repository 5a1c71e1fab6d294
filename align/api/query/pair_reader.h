#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "align/api/time_points.h"
#include "align/world.h"
#include "hydrastore/explanation.h"

namespace hydrastore::api {

// The pairs that a graph is aligned in, without those of graphs that were removed.
std::vector<store::GraphPair> PairsOf(const store::Catalog& catalog, store::GraphId graph);

// The pair of the two graphs, of which one must be the reference, and the side of the first.
std::pair<store::GraphPair, store::Side> RequirePair(const store::Catalog& catalog,
                                                     std::string_view first,
                                                     std::string_view second);

// What the engine has stored about a pair of graphs, and its numbers in users' terms. The view and
// the catalog must outlive it.
class PairReader {
 public:
  PairReader(const store::View& view, const store::Catalog& catalog, store::GraphPair pair);

  [[nodiscard]] const align::World& world() const { return world_; }
  [[nodiscard]] const std::string& graph(store::Side side) const {
    return catalog_.graphs[pair_[side]].name;
  }
  [[nodiscard]] const std::string& relation(store::Side side, store::Role role) const {
    return relations_[side].at(store::RelationOf(role));
  }

  [[nodiscard]] bool Exists(store::Side side, store::EntityId entity) const;
  [[nodiscard]] std::vector<StoredJudgement> Judgements(store::EntityId source,
                                                        store::EntityId target) const;
  [[nodiscard]] Named Name(store::Side side, store::EntityId entity) const;
  [[nodiscard]] NamedFact Show(store::Side side, store::EntityId owner,
                               const store::Edge& fact) const;
  [[nodiscard]] std::vector<store::Answer> Answers(store::Side side, store::EntityId entity) const;

 private:
  const store::View& view_;
  const store::Catalog& catalog_;
  store::GraphPair pair_;
  align::World world_;
  std::array<std::vector<std::string>, 2> relations_;
};

}  // namespace hydrastore::api
