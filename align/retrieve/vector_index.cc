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
constexpr std::size_t kLeastEffort = 32;

// Among very many vectors the nearest is seldom the counterpart, and not worth more time for each.
constexpr std::size_t kVeryMany = 100'000;
std::size_t MostEffort(std::size_t vectors) { return vectors < kVeryMany ? 500 : kLeastEffort; }
std::size_t BuildEffort(std::size_t vectors) { return vectors < kVeryMany ? 48 : kLinks + 4; }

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

struct Found {
  float distance;
  hnswlib::tableint node;
  bool expanded = false;
};

// The nearest `effort` nodes that a best-first search meets, in order. hnswlib's own search waits
// for each vector in turn, and has all threads count their steps in one cache line.
std::span<const Found> Nearest(const Graph& graph, const Vector& query, std::size_t effort) {
  thread_local std::vector<Found> best;
  thread_local std::vector<bool> seen;
  thread_local std::vector<hnswlib::tableint> met;
  best.clear();
  if (graph.cur_element_count == 0) return best;
  seen.resize(std::max(seen.size(), graph.cur_element_count));
  const auto vector = [&](hnswlib::tableint node) {
    return reinterpret_cast<const Vector*>(graph.getDataByInternalId(node));
  };
  best.push_back({1 - Cosine(query, *vector(graph.enterpoint_node_)), graph.enterpoint_node_});
  met.assign(1, graph.enterpoint_node_);
  seen[graph.enterpoint_node_] = true;
  for (int level = graph.maxlevel_; level >= 0; --level) {
    const std::size_t kept = level == 0 ? effort : 1;
    for (Found& found : best) found.expanded = false;
    for (std::size_t next = 0; next < best.size();) {
      if (std::exchange(best[next++].expanded, true)) continue;
      auto* list = graph.get_linklist_at_level(best[next - 1].node, level);
      const std::size_t known = met.size();
      for (const hnswlib::tableint node : std::span(list + 1, graph.getListCount(list))) {
        if (seen[node]) continue;
        seen[node] = true;
        met.push_back(node);
        for (const std::size_t at : {0, 64, 127}) __builtin_prefetch(&vector(node)->values[at]);
      }
      for (const hnswlib::tableint node : std::span(met).subspan(known)) {
        const float distance = 1 - Cosine(query, *vector(node));
        if (best.size() == kept && distance >= best.back().distance) continue;
        if (best.size() == kept) best.pop_back();
        const auto place = std::ranges::upper_bound(best, distance, {}, &Found::distance);
        next = std::min<std::size_t>(next, place - best.begin());
        best.insert(place, {distance, node});
        __builtin_prefetch(graph.get_linklist0(node));
      }
    }
    for (const hnswlib::tableint node : met) seen[node] = false;
    met.clear();
    if (level > 0) seen[met.emplace_back(best[0].node)] = true;
  }
  return best;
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
  for (; effort < MostEffort(distances.size()); effort += effort / 2) {
    std::size_t hits = 0;
    for (const auto& [probe, farthest] : trials) {
      const auto found = Nearest(graph, *probe, effort);
      const auto beyond = std::ranges::upper_bound(found, farthest, {}, &Found::distance);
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
    graph = std::make_unique<Graph>(&state_->space, items.size() + 1, kLinks,
                                    BuildEffort(items.size()));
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
  for (const Found& near : Nearest(*state_->graph, query, state_->effort)) {
    const store::Fingerprint fingerprint = state_->graph->getExternalLabel(near.node);
    const auto found = state_->holders.find(fingerprint);
    if (found == state_->holders.end()) continue;
    const auto& holders = found->second;
    for (std::size_t at = 0; at < std::min(holders.size(), kLeastEffort); ++at) {
      if (take(holders[(salt + at) % holders.size()], fingerprint) && --count == 0) return;
    }
  }
}

}  // namespace hydrastore::align
