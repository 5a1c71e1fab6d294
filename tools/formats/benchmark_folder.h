#pragma once

#include <array>
#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "tools/formats/readers.h"

namespace hydrastore::formats {

// The layout in which entity alignment benchmarks are published: triples_1, ent_ids_1 and so on.
// Its numbers give the answers away, so entities get the IDs that ent_ids_N has for them.
class BenchmarkFolder {
 public:
  enum Side : std::size_t { kSource, kTarget };

  // The observer must outlive it.
  BenchmarkFolder(std::filesystem::path folder, const Dialect& dialect, const Observer& observer);

  void ReadFacts(Side side, const FactSink& sink) const;

  // The files of links, where the folder has them.
  [[nodiscard]] std::optional<std::string> seeds() const;
  [[nodiscard]] std::optional<std::string> test_links() const;

  // Reads such a file, whose links are pairs of the folder's numbers.
  [[nodiscard]] std::vector<Link> ReadLinks(const std::string& path) const;

 private:
  using Labels = std::unordered_map<std::string, std::string>;  // By number.

  [[nodiscard]] std::optional<std::string> Find(const std::string& name) const;
  [[nodiscard]] Labels ReadLabels(const std::string& name) const;

  std::filesystem::path folder_;
  Dialect dialect_;
  const Observer& observer_;
  std::array<Labels, 2> entities_;
};

}  // namespace hydrastore::formats
