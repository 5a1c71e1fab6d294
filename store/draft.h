#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <deque>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hydrastore/write.h"
#include "store/spool.h"
#include "store/types.h"

namespace hydrastore::store {

// Numbers distinct strings in order of appearance.
class Dictionary {
 public:
  std::uint32_t Intern(std::string_view text) {
    if (const auto found = numbers_.find(text); found != numbers_.end()) return found->second;
    const std::uint32_t number = size();
    numbers_.emplace(texts_.emplace_back(text), number);
    return number;
  }

  [[nodiscard]] bool Contains(std::string_view text) const { return numbers_.contains(text); }
  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(texts_.size()); }
  const std::string& operator[](std::uint32_t number) const { return texts_[number]; }

 private:
  std::deque<std::string> texts_;
  absl::flat_hash_map<std::string_view, std::uint32_t> numbers_;
};

// Facts and names that are not committed yet. Its numbers are its own dictionaries', not the
// store's.
class Draft {
 public:
  struct Fact {
    std::uint32_t head;
    std::uint32_t relation;
    std::uint32_t tail;
    Date start;
    Date end;
  };
  struct Name {
    std::uint32_t entity;
    std::string text;
  };

  void AddFact(std::string_view head, std::string_view relation, std::string_view tail, Date start,
               Date end) {
    facts.Push({ids.Intern(head), relations.Intern(relation), ids.Intern(tail), start, end});
  }
  void AddName(std::string_view id, std::string_view name) {
    names.push_back({ids.Intern(id), std::string(name)});
  }

  void SetNameVector(std::string_view id, std::span<const float> values) {
    name_vectors[ids.Intern(id)].assign(values.begin(), values.end());
  }
  [[nodiscard]] std::size_t name_vector_size() const {
    return name_vectors.empty() ? 0 : name_vectors.begin()->second.size();
  }

  Dictionary ids;
  Dictionary relations;
  Spool<Fact, Order::kAsPushed> facts;
  std::vector<Name> names;
  std::map<std::uint32_t, std::vector<float>> name_vectors;
};

// A write to one graph.
struct Edit {
  Draft added;
  Draft retracted;
  std::set<std::string> removed;  // Entities.
  Parts replaces;                 // Of these, the graph keeps only what is in `added`.
  bool removes_all = false;
  std::string name_vector_model;  // Of the added vectors, unless the user gave them.
};

}  // namespace hydrastore::store
