#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "store/catalog.h"
#include "store/paged_set.h"
#include "store/tokens.h"

// What the parts of Verify share.
namespace hydrastore::store {

// A sum of hashes, which is 0 if the tuples that were added are those that were taken away, in
// whatever order. So two lists of any size are compared in no memory.
class Balance {
 public:
  template <typename... Parts>
  void Add(std::int64_t times, Parts... parts) {
    const std::array words = {static_cast<std::uint64_t>(parts)...};
    sum_ += static_cast<std::uint64_t>(times) *
            StableHash({reinterpret_cast<const char*>(words.data()), sizeof words});
  }
  [[nodiscard]] bool even() const { return sum_ == 0; }

 private:
  std::uint64_t sum_ = 0;
};

// The check of one graph, or of one pair. Each kind of problem is told once.
struct Audit {
  void Require(bool holds, const char* problem) const {
    if (holds) return;
    std::string line = subject + ": " + problem;
    if (std::ranges::count(problems, line) == 0) problems.push_back(std::move(line));
  }

  // Calls `visit(number, value)` for each record under `prefix`, whose keys end with a number
  // below `limit`.
  template <typename Value, typename Visit>
  void ScanRecords(const Key& prefix, std::uint64_t limit, Visit visit) const {
    view.Scan(prefix, prefix, [&](std::string_view key, const std::string& record) {
      Value value;
      DecodeRecord(record, value);
      const auto number = NumberAt<std::uint32_t>(key, prefix.bytes().size());
      Require(number < limit, "a record belongs to no entity");
      if (number < limit) visit(number, value);
      return true;
    });
  }

  // Calls `visit(number, item)` for each item of the paged sets under `prefix`, and checks their
  // order, their pages' bounds and their sizes.
  template <typename Item, typename Number, typename Visit>
  void ScanSets(const Key& prefix, Visit visit) const {
    std::uint64_t count = 0;
    std::string last;  // The key that the previous item would have as a bound.
    view.Scan(prefix, prefix, [&](std::string_view key, const std::string& record) {
      const auto number = NumberAt<Number>(key, prefix.bytes().size());
      const Key set = prefix.With(number);
      std::vector<Item> page;
      const std::uint64_t total = DecodeItems(record, page);
      for (const Item& item : page) {
        std::string bound = PageKey(set, Identity(item)).bytes();
        Require(last < bound && bound <= key, "a list is out of order");
        last = std::move(bound);
        visit(number, item);
      }
      last = key;
      count += page.size();
      if (key == LastPageKey(set).bytes())
        Require(std::exchange(count, 0) == total, "a list lacks a page");
      return true;
    });
    Require(count == 0, "a list lacks a page");
  }

  const View& view;
  const Catalog& catalog;
  std::string subject;
  std::vector<std::string>& problems;
};

void AuditGraph(const Audit& audit, GraphId graph);
void AuditJudgements(const Audit& audit, GraphPair pair);
void AuditAnswers(const Audit& audit, GraphPair pair);
void AuditBeliefs(const Audit& audit, GraphPair pair);
void AuditDenseStages(const Audit& audit, GraphPair pair);
void AuditOpinions(const Audit& audit, GraphPair pair);

}  // namespace hydrastore::store
