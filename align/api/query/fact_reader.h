#pragma once

#include <absl/container/node_hash_map.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "hydrastore/facts.h"
#include "store/period.h"

namespace hydrastore::api {

// One graph's facts, and its numbers in users' terms. The view and the catalog must outlive it.
class FactReader {
 public:
  FactReader(const store::View& view, const store::Catalog& catalog, store::GraphId graph);

  [[nodiscard]] const std::vector<std::string>& relations() const { return relations_; }

  // All that may have a fact in the period, or all.
  [[nodiscard]] std::vector<store::EntityId> Entities(
      const std::optional<store::Period>& during) const;
  [[nodiscard]] std::vector<store::Edge> Edges(store::EntityId entity) const;

  const FactEnd& End(store::EntityId entity);
  StoredFact Show(store::EntityId owner, const store::Edge& edge);

 private:
  const store::View& view_;
  const store::Catalog& catalog_;
  store::GraphId graph_;
  std::vector<std::string> relations_;
  absl::node_hash_map<store::EntityId, FactEnd> ends_;
};

std::optional<store::Period> PeriodOf(const FactQuery& query);

// By head, relation, tail and dates.
bool ComesBefore(const StoredFact& a, const StoredFact& b);

void VisitFacts(const store::View& view, std::string_view graph, const FactQuery& query,
                const std::function<void(const StoredFact&)>& visit);

}  // namespace hydrastore::api
