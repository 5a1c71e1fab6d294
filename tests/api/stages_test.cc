#include <gmock/gmock.h>

#include <fstream>
#include <random>
#include <set>

#include "tests/support/generated_pair.h"
#include "tests/support/keepers.h"

// The dense stages, as Inspect shows them.
namespace hydrastore::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Not;

EntityInspection Inspect(TestDatabase& database, const std::string& graph, const std::string& id) {
  return OrThrow(database->Inspect(graph, id)).at(0);
}

std::vector<std::string> ViewsOf(const EntityInspection& seen) {
  std::vector<std::string> names;
  names.reserve(seen.vectors.size());
  for (const NamedVector& vector : seen.vectors) names.push_back(vector.name);
  return names;
}

// A generated pair with a quarter of the target's facts, so that much stays in doubt.
GeneratedPair Thin(int people, unsigned seed) {
  GeneratedPair pair(people, seed);
  std::ranges::shuffle(pair.target, std::mt19937(seed));
  pair.target.resize(pair.target.size() / 4);
  return pair;
}

std::vector<EntityInspection> InspectAll(TestDatabase& database, const std::string& graph) {
  std::vector<EntityInspection> all;
  OrThrow(database->Export(
      graph, graph == "source" ? "target" : "source", 0,
      [&](const Alignment& entity) { all.push_back(Inspect(database, graph, entity.id)); }));
  return all;
}

// Everything that the encoders, the projections and the bank hold, by "kind owner".
using DenseState = std::map<std::string, std::pair<std::vector<float>, std::vector<std::string>>>;

DenseState Snapshot(TestDatabase& database) {
  DenseState state;
  for (const char* graph : {"source", "target"}) {
    for (const EntityInspection& seen : InspectAll(database, graph)) {
      for (const NamedVector& vector : seen.vectors) {
        if (vector.name == "walk" || vector.name == "integrated") {
          state[vector.name + ' ' + seen.entity.id].first = vector.values;
        }
      }
      if (seen.is_source) continue;
      for (const ProjectionInfo& projection : seen.projections) {
        auto& kept = state[(projection.mask == MaskKind::kTime ? "time " : "relations ") +
                           projection.source.id + ' ' + projection.target.id]
                         .second;
        kept = projection.kept;
        kept.push_back(std::to_string(projection.entry));
      }
      for (const BankEntryInfo& entry : seen.bank_entries) {
        state["bank " + seen.entity.id].second.push_back(std::to_string(entry.fingerprint));
      }
    }
  }
  return state;
}

std::set<std::string> Differences(const DenseState& before, const DenseState& after) {
  std::vector<std::pair<std::string, DenseState::mapped_type>> different;
  std::ranges::set_symmetric_difference(before, after, std::back_inserter(different));
  std::set<std::string> keys;
  for (const auto& [key, value] : different) keys.insert(key);
  return keys;
}

TEST(Stages, OneFactChangesExactlyWhatItBearsOn) {
  GeneratedPair pair(100, 1);
  for (auto [rows, side] : {std::pair(&pair.source, "s"), std::pair(&pair.target, "t")}) {
    std::ranges::copy(Keepers(side + std::string("k")), std::back_inserter(*rows));
  }
  pair.target.push_back({"tk1", "tkKept", "tk0", "1790", "1795"});
  TestDatabase database;
  pair.LoadInto(database);
  const auto write = [&](const char* graph, const Row& row) {
    const DenseState before = Snapshot(database);
    database.Reopen();
    database.Add(graph, {row}, {}, kLater);
    const AlignReport work = OrThrow(database->Align());
    return std::pair(Differences(before, Snapshot(database)), work);
  };

  // The source's two ends get new vectors. They now have the dates that their time masks took from
  // their targets, so those projections become the whole targets, and their own entries go.
  auto [changed, work] = write("source", {"sk1", "skKept", "sk0", "1790", "1795"});
  EXPECT_THAT(changed, ElementsAre("bank tk0", "bank tk1", "integrated sk0", "integrated sk1",
                                   "time sk0 tk0", "time sk1 tk1"));
  EXPECT_EQ(work.vectors, 2U);
  EXPECT_EQ(work.projections, 2U);
  EXPECT_EQ(work.bank_entries, 2U);
  EXPECT_EQ(work.trainings, 0U);

  // The target's two ends get new vectors and entries. The time masks hide the fact, so those
  // projections stand, and the relation masks let it through.
  std::tie(changed, work) = write("target", {"tk2", "tkKept", "tk0", "1700", "1701"});
  EXPECT_THAT(changed, ElementsAre("bank tk0", "bank tk2", "integrated tk0", "integrated tk2",
                                   "relations sk0 tk0", "relations sk2 tk2"));

  EXPECT_THAT(write("target", {"tk2", "tkKept", "tk0", "1700", "1701"}).first, IsEmpty());
}

TEST(Stages, ANewEntityIsFoldedInWithTheRestHeldStill) {
  TestDatabase database;
  GeneratedPair(100, 2).LoadInto(database);
  const DenseState before = Snapshot(database);
  database.Add("source", {{"s9999", "r0", "s1", "1900", "1901"}});
  std::set<std::string> changed = Differences(before, Snapshot(database));
  std::erase_if(changed, [](const std::string& key) { return !key.starts_with("walk"); });
  EXPECT_THAT(changed, ElementsAre("walk s9999"));
  EXPECT_THAT(ViewsOf(Inspect(database, "source", "s9999")),
              ElementsAre("walk", "structure", "year", "integrated"));
}

TEST(Stages, DoubtfulSourcesGetEveryLayerAndSettledOnesTheirWinnersProjections) {
  TestDatabase database;
  Thin(200, 3).LoadInto(database);
  int conflicts = 0;
  int settled = 0;
  int from_other_sources = 0;
  for (const EntityInspection& seen : InspectAll(database, "source")) {
    if (seen.settled) {
      ++settled;
      ASSERT_EQ(seen.projections.size(), 2U);
      EXPECT_EQ(seen.projections[0].target.id,
                OrThrow(database->Get("source", seen.entity.id)).matches.at(0).id);
      continue;
    }
    std::array<std::set<std::string>, 3> targets;
    std::set<std::string> selected;
    for (std::size_t layer = 0; layer < 3; ++layer) {
      for (const LayerMember& member : seen.layers[layer].members) {
        targets[layer].insert(member.target.id);
        from_other_sources += member.projector && member.projector->id != seen.entity.id;
      }
      selected.insert(seen.layers[layer].selected.value().id);
      EXPECT_TRUE(layer == 0 || targets[layer].contains(seen.layers[layer].selected->id));
    }
    EXPECT_GE(seen.projections.size(), 10U);
    EXPECT_EQ(targets[1], targets[2]);
    EXPECT_EQ(seen.conflict.size(), selected.size() > 1 ? selected.size() : 0);
    EXPECT_TRUE(selected.contains(seen.fused.value().id));
    conflicts += !seen.conflict.empty();
  }
  EXPECT_GT(settled, 20);
  EXPECT_GT(conflicts, 5);
  EXPECT_GT(from_other_sources, 5);
}

TEST(Stages, ABorrowedDateIsMarkedAndIsNoEvidence) {
  TestDatabase database;
  Rows source = Keepers("s");
  source[1].end = "";
  source[2].end = "1912";  // Given, so it stands against the target's 1911.
  database.Add("target", Keepers("t"));
  database.Add("source", source);
  database.Judge(kKeeperLinks);

  const std::vector<NamedFact> inferred = Inspect(database, "source", "s2").inferred;
  ASSERT_EQ(inferred.size(), 1U);
  EXPECT_TRUE(inferred[0].inferred);
  EXPECT_EQ(inferred[0].head.id + ' ' + inferred[0].when.end.Iso(), "s2 1902-06-15");
  EXPECT_THAT(Inspect(database, "source", "s3").inferred, IsEmpty());

  const Explanation with = OrThrow(database->Explain("source", "s2")).at(0);
  EXPECT_FALSE(with.shared.at(0).source_facts.at(0).when.end.known());
  EXPECT_EQ(OrThrow(database->GetStatus()).graphs[1].facts, 3U);
  OrThrow(database->Rebuild({.dense = false}));
  EXPECT_NEAR(OrThrow(database->Explain("source", "s2")).at(0).log_odds, with.log_odds, 0.5);

  OrThrow(database->Rebuild());
  database.Add("source", {Keepers("s")[1]});
  EXPECT_THAT(Inspect(database, "source", "s2").inferred, IsEmpty());
}

TEST(Stages, TheEncodersAlignOnTheirOwn) {
  const GeneratedPair pair(1000, 4);
  TestDatabase database;
  pair.LoadInto(database, kLater);
  database.Judge({pair.truth.begin(), std::next(pair.truth.begin(), 200)}, Verdict::kSame, kLater);
  const AlignReport work = OrThrow(database->Rebuild({.evidence = false}));
  EXPECT_GE(work.trainings, 2U) << "fused pairs are seeds for the next";
  const double recall = pair.Recall(database.Accepted());
  EXPECT_GT(recall, 0.8);
  EXPECT_GT(pair.Precision(database.Accepted()), 0.9);
  EXPECT_EQ(OrThrow(database->Rebuild({.fusion = false, .evidence = false})).trainings, 1U);
  OrThrow(database->Rebuild({.structure = false, .time = false, .evidence = false}));
  EXPECT_EQ(database.Accepted().size(), 200U);
}

TEST(Stages, EachSwitchTakesAwayItsStageUntilTheNextRebuild) {
  TestDatabase database;
  Thin(100, 5).LoadInto(database);
  const auto without = [&](Stages stages) {
    OrThrow(database->Rebuild(stages));
    database.Reopen();
    EXPECT_EQ(OrThrow(database->GetStatus()).stages, stages);
    database.Add("source", {{"stray", "r1", "s101", "1901-02-03", "1901-02-03"}});
    OrThrow(database->Align());
    return Inspect(database, "source", "stray");
  };
  EXPECT_THAT(ViewsOf(without({.structure = false})),
              ElementsAre("year", "month", "day", "integrated"));
  EXPECT_THAT(ViewsOf(without({.time = false})), ElementsAre("walk", "structure", "integrated"));
  EXPECT_THAT(without({.projection = false}).projections, IsEmpty());
  EXPECT_THAT(without({.retrieval = false}).layers[1].members, IsEmpty());
  EXPECT_FALSE(without({.fusion = false}).fused);
  EXPECT_THAT(without({.dense = false}).vectors, IsEmpty());
  const EntityInspection all = without({});
  EXPECT_THAT(all.projections, Not(IsEmpty()));
  EXPECT_THAT(all.layers[1].members, Not(IsEmpty()));
  EXPECT_TRUE(all.fused);
  EXPECT_EQ(database->Rebuild({.dense = false, .evidence = false}).error().code,
            ErrorCode::kInvalidArgument);
}

TEST(Stages, ASmallWriteLeavesItsSearchForAlignAndALostIndexCostsNothing) {
  const auto finish = [](auto damage) {
    TestDatabase database;
    Thin(400, 6).LoadInto(database);
    database.Add("source", {{"stray", "r1", "s401", "1901", "1905"}});
    EXPECT_EQ(OrThrow(database->GetStatus()).queued, 0U);
    EXPECT_GE(OrThrow(database->GetStatus()).searches_waiting, 1U);
    EXPECT_THAT(ViewsOf(Inspect(database, "source", "stray")), Not(IsEmpty()));
    database.Reopen();
    damage(database.path() / "index");
    EXPECT_GE(OrThrow(database->Align()).searches, 1U);
    EXPECT_EQ(OrThrow(database->GetStatus()).searches_waiting, 0U);
    EXPECT_GE(Inspect(database, "source", "stray").projections.size(), 10U);
    return database.Ranked();
  };
  namespace fs = std::filesystem;
  const Ranking intact =
      finish([](const fs::path& index) { EXPECT_TRUE(fs::exists(index / "1.targets")); });
  EXPECT_TRUE(intact == finish([](const fs::path& index) { fs::remove_all(index); }));
  EXPECT_TRUE(intact == finish([](const fs::path& index) {
                std::ofstream(index / "1.targets") << "damage";
              }));
}

TEST(Stages, NameVectorsLinkEntitiesThatShareNothingElse) {
  std::mt19937 random(7);
  std::normal_distribution<float> normal;
  std::array<Write, 2> writes;
  Links truth;
  for (int entity = 0; entity < 300; ++entity) {
    std::vector<float> vector(200);
    for (float& value : vector) value = 3 + normal(random);
    const auto& [source, target] =
        *truth.emplace('s' + std::to_string(entity), 't' + std::to_string(entity * 7 % 300)).first;
    OrThrow(writes[0].SetNameVector(source, vector));
    for (float& value : vector) value += normal(random) / 4;
    OrThrow(writes[1].SetNameVector(target, vector));
  }
  TestDatabase database;
  OrThrow(database->Apply("target", std::move(writes[1])));
  EXPECT_EQ(OrThrow(database->Apply("source", std::move(writes[0]))).name_vectors_set, 300U);
  EXPECT_TRUE(database.Accepted() == truth);

  // A target that comes later is brought to the source, though nothing else would nominate it.
  std::vector<float> vector(200);
  for (float& value : vector) value = 3 + normal(random);
  for (const auto& [graph, id] : {std::pair("source", "s300"), std::pair("target", "t300")}) {
    Write write;
    OrThrow(write.SetNameVector(id, vector));
    OrThrow(database->Apply(graph, std::move(write)));
    OrThrow(database->Align());
  }
  EXPECT_EQ(database.Accepted().at("s300"), "t300");

  Write other_model;
  OrThrow(other_model.SetNameVector("s1", std::vector{1.F, 2.F}));
  EXPECT_FALSE(other_model.SetNameVector("s2", std::vector{1.F}).ok());
  EXPECT_FALSE(other_model.SetNameVector("s2", std::vector{1.F, NAN}).ok());
  EXPECT_THAT(database->Apply("source", std::move(other_model)).error().message,
              testing::HasSubstr("one model"));
}

}  // namespace
}  // namespace hydrastore::test
