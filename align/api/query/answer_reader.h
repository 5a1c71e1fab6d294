#pragma once

#include <cstddef>
#include <functional>
#include <string_view>
#include <utility>
#include <vector>

#include "hydrastore/alignment.h"
#include "hydrastore/change.h"
#include "store/catalog.h"

namespace hydrastore::api {

// Users see an entity while it has a fact or a name, or a link: a person may link one that has
// neither, and a retracted one keeps its links until they are withdrawn.
bool Exists(const store::View& view, const store::Catalog& catalog, store::GraphId graph,
            store::EntityId number, bool described);

// The number of the entity that a user asks about; or fails with kNoSuchEntity.
store::EntityId RequireEntity(const store::View& view, const store::Catalog& catalog,
                              store::GraphId graph, std::string_view id);

// Answers queries, in users' terms, from the published column family at one moment.
class AnswerReader {
 public:
  explicit AnswerReader(store::View view)
      : view_(std::move(view)), catalog_(store::Catalog::Read(view_)) {}

  [[nodiscard]] Alignment Get(std::string_view graph, std::string_view id, std::size_t top) const;
  std::uint64_t Export(std::string_view source_graph, std::string_view target_graph,
                       std::size_t top, const std::function<void(const Alignment&)>& visit) const;
  std::uint64_t Changes(std::uint64_t since,
                        const std::function<void(const LinkChange&)>& visit) const;
  [[nodiscard]] Status GetStatus() const;
  [[nodiscard]] const store::Catalog& catalog() const { return catalog_; }

 private:
  [[nodiscard]] std::vector<store::Answer> Answers(store::GraphId from, store::EntityId entity,
                                                   store::GraphId to) const;
  [[nodiscard]] std::vector<store::Answer> Stored(store::GraphId from, store::EntityId entity,
                                                  store::GraphId to) const;
  [[nodiscard]] std::vector<store::Answer> ThroughReference(store::GraphId from,
                                                            store::EntityId entity,
                                                            store::GraphId to) const;

  store::View view_;
  store::Catalog catalog_;
};

}  // namespace hydrastore::api
