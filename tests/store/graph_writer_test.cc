#include "store/graph_writer.h"

#include <gmock/gmock.h>

#include <map>

#include "store/directory.h"
#include "store/paged_set.h"
#include "store/queue.h"
#include "tests/support/temp_dir.h"

namespace hydrastore::store {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Pair;

class GraphWriting : public testing::Test {
 protected:
  void Commit(Draft draft, GraphId graph = kReference) {
    Transaction transaction(store);
    Edit edit;
    edit.added = std::move(draft);
    GraphWriter(view, transaction, catalog, graph).Write(std::move(edit));
    catalog.Write(transaction);
    transaction.Commit(/*durable=*/false);
  }

  void AddFact(const char* head, const char* tail, Date start, Date end,
               GraphId graph = kReference) {
    Draft draft;
    draft.AddFact(head, "served", tail, start, end);
    Commit(std::move(draft), graph);
  }

  std::map<std::string, int> Holders(Token token) {
    std::map<std::string, int> holders;
    for (const Posting& posting : ReadSet<Posting>(view, PostingsKey(kReference, token))) {
      holders[ReadEntity(view, kReference, posting.entity).id] = posting.count;
    }
    return holders;
  }

  static Token At(Channel channel, Date date) {
    return {channel, static_cast<std::uint64_t>(date.bits())};
  }

  test::TempDir folder;
  Store store{folder.path(), Access::kCreate};
  View view = store.Latest();
  Catalog catalog{{{"reference"}, {"second"}, {"third"}}, {}};
};

TEST_F(GraphWriting, AFactIsStoredAsGivenAtBothEnds) {
  AddFact("a1", "b1", Date(1952, 1, 1), Date());
  const EntityId head = FindEntity(view, kReference, "a1").value();
  const EntityId tail = FindEntity(view, kReference, "b1").value();
  EXPECT_THAT(ReadSet<Edge>(view, EdgesKey(kReference, head)),
              ElementsAre(Edge{tail, HeadRole(0), Date(1952, 1, 1), Date()}));
  EXPECT_THAT(ReadSet<Edge>(view, EdgesKey(kReference, tail)),
              ElementsAre(Edge{head, Opposite(HeadRole(0)), Date(1952, 1, 1), Date()}));
}

TEST_F(GraphWriting, EachGranularityCountsTheFactsOfEachEntity) {
  AddFact("a1", "b1", Date(1952, 3, 11), Date(1960));
  AddFact("a1", "b2", Date(1952, 3), Date());
  AddFact("a1", "b2", Date(1952, 3), Date());
  AddFact("a1", "b3", Date(1952, 1, 1), Date());
  EXPECT_THAT(Holders(At(kYears, Date(1952))),
              ElementsAre(Pair("a1", 3), Pair("b1", 1), Pair("b2", 1), Pair("b3", 1)));
  EXPECT_THAT(Holders(At(kMonths, Date(1952, 3))),
              ElementsAre(Pair("a1", 2), Pair("b1", 1), Pair("b2", 1)));
  EXPECT_THAT(Holders(At(kDays, Date(1952, 3, 11))), ElementsAre(Pair("a1", 1), Pair("b1", 1)));
  EXPECT_THAT(Holders(At(kDays, Date(1952, 1, 1))), IsEmpty());
  EXPECT_THAT(Holders(At(kYears, Date(1955))), IsEmpty());
}

TEST_F(GraphWriting, ALabelTakesThePlaceOfTheNameInAnId) {
  AddFact("Old_Harbour", "b1", Date(), Date());
  EXPECT_THAT(Holders(WordToken("old")), ElementsAre(Pair("Old_Harbour", 1)));
  Draft draft;
  draft.AddName("Old_Harbour", "New Harbour");
  draft.AddName("b1", "b1");
  Commit(std::move(draft));
  EXPECT_THAT(Holders(WordToken("old")), IsEmpty());
  EXPECT_THAT(Holders(WordToken("harbour")), ElementsAre(Pair("Old_Harbour", 1)));
  EXPECT_THAT(Holders(WordToken("b1")), IsEmpty());
}

TEST_F(GraphWriting, WorkIsQueuedForEveryPairThatTheGraphIsIn) {
  AddFact("a1", "b1", Date(), Date());
  AddFact("a1", "b1", Date(), Date(), 2);
  AddFact("a1", "b1", Date(), Date(), 2);
  const auto sides = [&](GraphId source) {
    std::vector<int> found;
    for (const Change& change : ReadQueue(view, Catalog::Read(view), {source}, kChanges)) {
      found.push_back(change.side);
    }
    return found;
  };
  EXPECT_THAT(sides(1), ElementsAre(kTarget, kTarget));
  EXPECT_THAT(sides(2), ElementsAre(kTarget, kTarget, kSource, kSource));
}

}  // namespace
}  // namespace hydrastore::store
