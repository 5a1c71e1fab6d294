#include "align/retrieve/vector_index.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <absl/container/inlined_vector.h>

// Otherwise the header defines functions outside its namespace, which a host may have too.
#define NO_MANUAL_VECTORIZATION
#include <hnswlib/hnswlib.h>

#include <algorithm>
#include <fstream>
#include <string>
#include <utility>
#include <vector>

#include "align/encode/vectors.h"
#include "store/tokens.h"

namespace hydrastore::align {
namespace {

namespace fs = std::filesystem;
using Graph = hnswlib::HierarchicalNSW<float>;

constexpr std::size_t kLinks = 16;
constexpr std::size_t kBuildEffort = 48;
constexpr std::size_t kLeastEffort = 32;
constexpr std::size_t kMostEffort = 500;

class CosineSpace : public hnswlib::SpaceInterface<float> {
  std::size_t get_data_size() override { return sizeof(Vector); }
  hnswlib::DISTFUNC<float> get_dist_func() override {
    return [](const void* a, const void* b, const void* /*parameter*/) {
      return 1 - Cosine(*static_cast<const Vector*>(a), *static_cast<const Vector*>(b));
    };
  }
  void* get_dist_func_param() override { return nullptr; }
};

fs::path SumFile(fs::path file) { return file += ".sum"; }

// hnswlib checks next to nothing of what it reads, or writes.
std::uint64_t Checksum(const fs::path& file) {
  std::ifstream stream(file, std::ios::binary);
  std::string block(std::size_t{1} << 16U, '\0');
  std::uint64_t sum = 0;
  while (const auto size = stream.read(block.data(), std::ssize(block)).gcount()) {
    sum = 31 * sum + store::StableHash(std::string_view(block).substr(0, size));
  }
  return sum;
}

void Save(Graph& graph, const fs::path& file) {
  std::error_code error;
  fs::create_directory(file.parent_path(), error);
  graph.saveIndex(file);
  const auto size = fs::file_size(file, error);
  if (error || size < graph.cur_element_count * graph.size_data_per_element_) return;
  std::ofstream(SumFile(file)) << Checksum(file) << '\n';
}

std::unique_ptr<Graph> Load(CosineSpace& space, const fs::path& file) {
  std::uint64_t sum = 0;
  std::ifstream(SumFile(file)) >> sum;
  if (sum == 0 || sum != Checksum(file)) return nullptr;
  try {
    return std::make_unique<Graph>(&space, file);
  } catch (const std::runtime_error&) {
    return nullptr;  // A full disk cut it short.
  }
}

// The least effort at which the graph finds nearly all that exact search does. How much that takes
// depends on the data: hashed names, which are nearly random, need several times what walks do.
std::size_t EnoughEffort(const Graph& graph, std::span<const Vector> probes) {
  constexpr std::size_t kProbes = 100;
  constexpr std::size_t kCount = 13;  // More than are wanted, since some will be out of date.
  constexpr double kRecall = 0.97;
  if (graph.cur_element_count <= kLeastEffort) return kLeastEffort;
  std::vector<std::pair<const Vector*, float>> trials;  // With the distance of the last result.
  std::vector<float> distances(graph.cur_element_count);
  for (const Vector& probe : probes) {
    if (probe.empty() || trials.size() == kProbes) continue;
    for (hnswlib::tableint node = 0; node < distances.size(); ++node) {
      distances[node] = graph.fstdistfunc_(&probe, graph.getDataByInternalId(node), nullptr);
    }
    std::ranges::nth_element(distances, distances.begin() + kCount - 1);
    trials.emplace_back(&probe, distances[kCount - 1]);
  }
  std::size_t effort = kLeastEffort;
  for (; effort < kMostEffort; effort += effort / 2) {
    std::size_t hits = 0;
    for (const auto& [probe, farthest] : trials) {
      const auto found = graph.searchKnnCloserFirst(probe, effort);
      const auto beyond =
          std::ranges::upper_bound(found, farthest, {}, [](auto& each) { return each.first; });
      hits += std::min<std::size_t>(kCount, beyond - found.begin());
    }
    if (static_cast<double>(hits) >= kRecall * static_cast<double>(kCount * trials.size())) break;
  }
  return effort;
}

}  // namespace

struct VectorIndex::State {
  CosineSpace space;
  std::unique_ptr<Graph> graph;
  absl::flat_hash_map<store::Fingerprint, absl::InlinedVector<EntityId, 2>> holders;
  absl::flat_hash_set<std::pair<store::Fingerprint, EntityId>> held;
  std::size_t items_at_first = 0;
  std::size_t built = 0;
  std::size_t effort = 0;
};

VectorIndex::VectorIndex(const fs::path& file, std::span<const Item> items,
                         std::span<const Vector> probes)
    : state_(std::make_unique<State>()) {
  std::unique_ptr<Graph>& graph = state_->graph;
  graph = Load(state_->space, file);
  if (graph) {
    absl::flat_hash_set<store::Fingerprint> live;
    for (const Item& item : items) {
      if (graph->label_lookup_.contains(item.fingerprint)) live.insert(item.fingerprint);
    }
    if (2 * live.size() < graph->cur_element_count) graph.reset();
  }
  if (!graph)
    graph = std::make_unique<Graph>(&state_->space, items.size() + 1, kLinks, kBuildEffort);
  for (const Item& item : items) Add(item);
  state_->items_at_first = items.size();
  state_->effort = EnoughEffort(*graph, probes);
  if (20 * state_->built > graph->cur_element_count) Save(*graph, file);
}

VectorIndex::~VectorIndex() = default;

void VectorIndex::Add(const Item& item) {
  if (!state_->held.emplace(item.fingerprint, item.holder).second) return;
  state_->holders[item.fingerprint].push_back(item.holder);
  Graph& graph = *state_->graph;
  if (graph.label_lookup_.contains(item.fingerprint)) return;
  if (graph.cur_element_count == graph.max_elements_) {
    graph.resizeIndex(graph.max_elements_ + graph.max_elements_ / 4 + 1);
  }
  graph.addPoint(&item.vector, item.fingerprint);
  ++state_->built;
}

bool VectorIndex::worn() const {
  return 2 * state_->held.size() > 3 * state_->items_at_first + kLeastEffort;
}

std::size_t VectorIndex::built() const { return state_->built; }

void VectorIndex::Search(const Vector& query, std::size_t count, std::uint32_t salt,
                         Take take) const {
  for (const auto& [distance, fingerprint] :
       state_->graph->searchKnnCloserFirst(&query, state_->effort)) {
    const auto found = state_->holders.find(fingerprint);
    if (found == state_->holders.end()) continue;
    const auto& holders = found->second;
    for (std::size_t at = 0; at < std::min(holders.size(), kLeastEffort); ++at) {
      if (take(holders[(salt + at) % holders.size()], fingerprint) && --count == 0) return;
    }
  }
}

}  // namespace hydrastore::align
