// Compares the bank's indexes with exact search, on the vectors of one data set.

#include <algorithm>
#include <cstdio>
#include <functional>
#include <vector>

#include "align/encode/vectors.h"
#include "align/random.h"
#include "align/retrieve/vector_index.h"
#include "align/world.h"
#include "bench/data_set.h"
#include "bench/workloads/workloads.h"
#include "tools/cli/or_throw.h"

namespace hydrastore::bench {
namespace {

using align::EntityId;
using align::Vector;
using align::VectorIndex;
using Items = std::vector<VectorIndex::Item>;  // Each is its own holder.

// A result counts if it is as near as the tenth nearest, so that ties do not matter.
double RecallAt10(const VectorIndex& index, const Items& items,
                  const std::vector<Vector>& queries) {
  constexpr std::size_t kCount = 10;
  double hits = 0;
  for (const Vector& query : queries) {
    std::vector<float> cosines;
    cosines.reserve(items.size());
    for (const auto& item : items) cosines.push_back(align::Cosine(query, item.vector));
    std::vector<float> nearest(kCount);
    std::ranges::partial_sort_copy(cosines, nearest, std::greater{});
    index.Search(query, kCount, 0, [&](EntityId holder, store::Fingerprint fingerprint) {
      if (items[holder].fingerprint != fingerprint) return false;
      hits += cosines[holder] >= nearest.back() ? 1 : 0;
      return true;
    });
  }
  return hits / static_cast<double>(kCount * queries.size());
}

// A sixth of the entries are held back, and then replace a fifth of the rest.
void Measure(const char* name, Items items, const std::vector<Vector>& queries,
             const std::vector<Vector>& probes, const std::filesystem::path& folder) {
  if (items.size() < 100) return;
  align::Random(1).Shuffle(items);
  const Items later(items.end() - std::ssize(items) / 6, items.end());
  items.resize(items.size() - later.size());
  for (EntityId holder = 0; holder < items.size(); ++holder) items[holder].holder = holder;
  VectorIndex index(folder / name, items, probes);
  const double fresh = RecallAt10(index, items, queries);
  for (EntityId holder = 0; holder < later.size(); ++holder) {
    items[holder] = {later[holder].fingerprint, holder, later[holder].vector};
    index.Add(items[holder]);
  }
  std::printf("%-9s  %6zu entries  recall@10 %.3f, and %.3f with a fifth replaced\n", name,
              items.size(), fresh, RecallAt10(index, items, queries));
}

}  // namespace

void MeasureBank(const std::filesystem::path& data_set) {
  const cli::TemporaryFolder folder = ScratchFolder();
  Database database = cli::OrThrow(Database::Open(folder.path()));
  Load(database, ReadSide(data_set, "source"), ReadSide(data_set, "target"),
       formats::ReadLinks(data_set / "seeds.tsv"));
  cli::OrThrow(database.Align());

  const store::Store store(folder.path(), Access::kRead, store::Scope::kEverything);
  const store::View view = store.Latest();
  align::World world(view, view, {1});
  world.CatchUp(store::Catalog::Read(view));
  std::vector<Vector> queries;
  for (EntityId source = 0; source < world.entities.size(align::kSource); ++source) {
    if (world.dense.hyperedges[source].nearest.empty()) continue;
    queries.push_back(world.dense.encodings[align::kSource][source].vector);
  }
  queries = align::EvenSample(std::move(queries), 1000);
  std::array<Items, store::kMasks.size()> items;
  for (EntityId target = 0; target < world.entities.size(align::kTarget); ++target) {
    if (align::IsSettled(world.beliefs.standing(align::kTarget, target))) continue;
    for (const auto& [fingerprint, mask, vector] : world.dense.shelves[target].entries) {
      items.at(static_cast<std::size_t>(mask)).push_back({fingerprint, target, vector});
    }
  }
  constexpr std::array kNames = {"targets", "times", "relations"};
  for (std::size_t mask = 0; mask < items.size(); ++mask) {
    Measure(kNames[mask], items[mask], queries, world.dense.encoders.landmarks[align::kSource],
            folder.path());
  }
}

}  // namespace hydrastore::bench
