#include "store/paged_set.h"

#include <gtest/gtest.h>

#include <map>
#include <optional>
#include <random>

#include "tests/support/temp_dir.h"

namespace hydrastore::store {
namespace {

using Counts = std::map<EntityId, std::int32_t>;

class PagedSet : public testing::Test {
 protected:
  // A count of 0 removes.
  void Set(const Counts& counts) {
    Transaction transaction(store);
    SetWriter<Posting> writer(view, transaction);
    writer.Open(key);
    for (const auto& [entity, count] : counts) {
      const Posting posting{entity, count};
      writer.Replace(posting, [&](const Posting* /*present*/) {
        return posting.count == 0 ? std::nullopt : std::optional(posting);
      });
    }
    writer.Close();
    transaction.Commit(/*durable=*/false);
  }

  std::map<std::string, std::string> Pages() {
    std::map<std::string, std::string> pages;
    view.Scan(key, key, [&](std::string_view page, const std::string& record) {
      return pages.emplace(page, record).second;
    });
    return pages;
  }

  test::TempDir folder;
  Store store{folder.path(), Access::kCreate};
  View view = store.Latest();
  Key key{Family::kFacts, 'k'};
};

TEST_F(PagedSet, FollowsAPlainMapThroughRandomChanges) {
  std::mt19937 random(7);
  const auto below = [&](unsigned limit) { return static_cast<unsigned>(random() % limit); };
  Counts model;
  for (int step = 0; step < 150; ++step) {
    Counts change;
    const bool removing = step % 30 >= 20;
    const EntityId from = below(4000);
    const EntityId width = 1 + below(2000);
    for (auto left = below(step % 3 == 0 ? 4000 : 5); left > 0; --left) {
      change[from + below(width)] = removing ? 0 : static_cast<int>(below(4));
    }
    Set(change);
    for (const auto& [entity, count] : change) model[entity] = count;
    std::erase_if(model, [](const auto& entry) { return entry.second == 0; });

    std::vector<std::pair<const EntityId, std::int32_t>> stored;
    for (const Posting& posting : ReadSet<Posting>(view, key)) {
      stored.emplace_back(posting.entity, posting.count);
    }
    ASSERT_TRUE(std::ranges::equal(stored, model)) << step;
    std::vector<Posting> last_page;
    ASSERT_EQ(ReadLastPage(view, key, last_page), model.size()) << step;
  }
  for (auto& [entity, count] : model) count = 0;
  Set(model);
  EXPECT_TRUE(Pages().empty());
}

TEST_F(PagedSet, OneItemInAHubRewritesItsPageAndTheLast) {
  Counts hub;
  for (EntityId entity = 0; entity < 20'000; ++entity) hub[2 * entity] = 1;
  Set(hub);
  const auto before = Pages();
  EXPECT_GE(before.size(), hub.size() / (2 * kPageItems));
  Set({{1001, 1}});
  const auto rewritten = std::ranges::count_if(
      Pages(), [&](const auto& page) { return before.at(page.first) != page.second; });
  EXPECT_EQ(rewritten, 2);
}

}  // namespace
}  // namespace hydrastore::store
