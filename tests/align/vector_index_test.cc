#include "align/retrieve/vector_index.h"

#include <gmock/gmock.h>

#include <fstream>
#include <set>

#include "align/encode/vectors.h"
#include "align/random.h"
#include "tests/support/temp_dir.h"

namespace hydrastore::align {
namespace {

class Indexing : public testing::Test {
 protected:
  Indexing() {
    std::ranges::generate(probes, [&] { return Draw(); });
  }

  // Near one of 200 centres, as entities lie near those with the same neighbours.
  Vector Draw() {
    Random centre(random.Below(200));
    std::vector<float> values(store::kVectorSize);
    for (float& value : values) value = centre.Fraction() + random.Fraction() - 1;
    Normalise(values);
    return Quantise<store::kVectorSize>(values);
  }
  void Put(EntityId holder, const Vector& vector) {
    items.resize(std::max<std::size_t>(items.size(), holder + 1));
    items[holder] = {FingerprintOf(vector), holder, vector};
  }
  void Fill(EntityId count) {
    for (EntityId holder = 0; holder < count; ++holder) Put(holder, Draw());
  }

  std::vector<EntityId> Search(const VectorIndex& index, const Vector& query) const {
    std::vector<EntityId> found;
    index.Search(query, 10, 0, [&](EntityId holder, store::Fingerprint fingerprint) {
      if (items[holder].fingerprint == fingerprint) found.push_back(holder);
      return items[holder].fingerprint == fingerprint;
    });
    return found;
  }

  double RecallAt10(const VectorIndex& index) {
    double hits = 0;
    for (int count = 0; count < 200; ++count) {
      const Vector query = Draw();
      std::multiset<float, std::greater<>> cosines;
      for (const auto& item : items) cosines.insert(Cosine(query, item.vector));
      const float tenth = *std::next(cosines.begin(), 9);
      for (const EntityId holder : Search(index, query))
        hits += Cosine(query, items[holder].vector) >= tenth;
    }
    return hits / 2000;
  }

  Random random{1};
  test::TempDir folder;
  std::filesystem::path file = folder / "index/1";
  std::vector<VectorIndex::Item> items;
  std::array<Vector, 100> probes;
};

TEST_F(Indexing, RecallHoldsAfterAFifthIsReplaced) {
  Fill(10'000);
  VectorIndex index(file, items, probes);
  EXPECT_GE(RecallAt10(index), 0.95);
  for (EntityId holder = 0; holder < items.size(); holder += 5) {
    Put(holder, Draw());
    index.Add(items[holder]);
  }
  EXPECT_GE(RecallAt10(index), 0.95);
  EXPECT_FALSE(index.worn());
  EXPECT_GE(RecallAt10(VectorIndex(file, items, probes)), 0.95);
}

TEST_F(Indexing, EqualVectorsAreOneNodeWithAllItsHolders) {
  Fill(100);
  for (const EntityId holder : {100, 101}) Put(holder, Vector(items[7].vector));
  const VectorIndex index(file, items, probes);
  EXPECT_EQ(index.built(), 100U);
  EXPECT_THAT(Search(index, items[7].vector), testing::IsSupersetOf({7, 100, 101}));
}

TEST_F(Indexing, AFileIsUsedOnlyIfItIsWholeAndOfTheseItems) {
  Fill(500);
  const Vector query = Draw();
  const std::vector<EntityId> expected = Search(VectorIndex(file, items, probes), query);
  const auto expect_built = [&](std::size_t nodes) {
    const VectorIndex index(file, items, probes);
    EXPECT_EQ(index.built(), nodes);
    EXPECT_EQ(Search(index, query), expected);
  };
  expect_built(0);
  std::fstream(file, std::ios::in | std::ios::out).seekp(100) << "damage";
  expect_built(500);
  std::filesystem::resize_file(file, 50);
  expect_built(500);
  std::filesystem::remove_all(file.parent_path());
  expect_built(500);
  expect_built(0);

  Fill(500);
  EXPECT_GE(RecallAt10(VectorIndex(file, items, probes)), 0.95);
}

TEST_F(Indexing, AnEmptyIndexFindsNothingAndGrows) {
  VectorIndex index(file, items, probes);
  EXPECT_THAT(Search(index, Draw()), testing::IsEmpty());
  Fill(200);
  for (const auto& item : items) index.Add(item);
  EXPECT_EQ(Search(index, items[3].vector).at(0), 3U);
  EXPECT_TRUE(index.worn());
}

}  // namespace
}  // namespace hydrastore::align
