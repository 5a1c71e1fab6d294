#pragma once

#include <array>
#include <vector>

#include "align/agenda.h"
#include "align/batcher.h"

// Turns beliefs into the answers that users read. Publishing and withdrawing put the answers that
// differ into `transaction`, and return the events for the change feed.
namespace hydrastore::align {

class Publisher {
 public:
  Publisher(const World& world, Agenda& agenda, Batcher& batcher, const store::View& view)
      : world_(world), agenda_(agenda), batcher_(batcher), view_(view) {}

  // For the agenda's unpublished entities, and all whose answers depend on those. If the
  // transaction is not committed, the publisher must not be used again.
  std::vector<store::Event> Publish(store::Transaction& transaction);

  void Clear();
  [[nodiscard]] std::size_t bytes() const;

 private:
  const World& world_;
  Agenda& agenda_;
  Batcher& batcher_;
  const store::View& view_;
  // By side: a cache of the stored answers. A write compares many more than it changes.
  std::array<LazyTable<std::vector<store::Answer>>, 2> shown_;
};

// For a graph that has been removed.
std::vector<store::Event> WithdrawAnswers(const store::View& view, GraphPair pair,
                                          store::Transaction& transaction);

}  // namespace hydrastore::align
