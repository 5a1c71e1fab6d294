#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <algorithm>
#include <cstdlib>
#include <set>

#include "tests/support/generated_pair.h"

// Random sequences of calls, against a plain model and against a rebuild. RC_PARAMS sets another
// seed, or more cases.
namespace hydrastore::test {
namespace {

int Below(int limit) { return *rc::gen::resize(100, rc::gen::inRange(0, limit)); }

const std::array<std::string, 3> kGraphs = {"target", "source", "third"};

// Few, so that calls meet. The graphs share the IRIs, and the names that IDs spell.
std::string AnyId() {
  constexpr std::array kIds = {
      "e1", "e2", "e3", "e4", "Old_Harbour", "Gull_Rock", "https://example.org/Q1"};
  return kIds[Below(kIds.size())];
}

Rows AnyRows(int most) {
  constexpr std::array kDates = {"", "1901", "1901-01-01", "1950-06", "1950-06-17"};
  Rows rows(Below(most + 1));
  for (Row& row : rows) {
    row = {AnyId(),
           Below(2) == 0 ? "kept" : "saw",
           AnyId(),
           kDates[Below(kDates.size())],
           kDates[Below(2) * 4],
           Below(6) == 0 ? TailKind::kLiteral : TailKind::kEntity};
  }
  return rows;
}

Names AnyNames() {
  Names names(Below(3));
  for (auto& name : names) name = {AnyId(), Below(2) == 0 ? "Ida Marsh" : "Walter Finch"};
  return names;
}

struct GraphModel {
  [[nodiscard]] std::set<std::string> Entities() const {
    std::set<std::string> ids;
    for (const Row& row : facts)
      ids.insert({row.head, row.kind == TailKind::kEntity ? row.tail : row.head});
    for (const auto& name : names) ids.insert(name.first);
    return ids;
  }

  std::set<Row> facts;
  std::set<Names::value_type> names;
  std::map<std::pair<std::string, std::string>, Verdict> judgements;  // With the reference.
};

class Session {
 public:
  Session() {
    for (const std::string& graph : kGraphs) Change(graph, AnyRows(6), {}, {}, {});
  }

  void Step() {
    const std::string& graph = kGraphs[Below(3)];
    const int kind = Below(20);
    if (kind < 6 || !graphs_.contains(graph)) return Change(graph, AnyRows(4), AnyNames(), {}, {});
    if (kind < 10)
      return Change(graph, AnyRows(1), {}, SomeOf(graphs_[graph].facts),
                    SomeOf(graphs_[graph].names));
    if (kind < 14) return graph == kGraphs[0] ? void(OrThrow(database_->Align())) : Judge(graph);
    if (kind == 14) return Replace(graph);
    if (kind < 17) return Remove(graph, AnyId());
    if (kind == 17) return Below(2) == 0 ? Remove(graph, "") : void(OrThrow(database_->Rebuild()));
    database_.Reopen({.cache_bytes = Below(3) == 0 ? 1 : Options().cache_bytes});
  }

  void Check() {
    RC_ASSERT(OrThrow(database_->Verify()) == std::vector<std::string>());
    const Status status = OrThrow(database_->GetStatus());
    RC_ASSERT(status.graphs.size() == graphs_.size());
    for (const GraphStatus& graph : status.graphs) {
      RC_ASSERT(graph.facts == graphs_.at(graph.name).facts.size());
      RC_ASSERT(graph.entities == graphs_.at(graph.name).Entities().size());
    }
    for (const std::string& graph : std::span(kGraphs).subspan(1)) {
      const bool exists = graphs_.contains(graph);
      if (exists) RC_ASSERT(Replay(*database_, graph) == AcceptedIn(*database_, graph));
      if (status.queued == 0 && exists) CheckAnswers(graph);
      if (status.queued == 0 && !exists) RC_ASSERT(Replay(*database_, graph).empty());
    }
  }

  void Finish() {
    OrThrow(database_->Align());
    Check();
    for (const auto& [graph, model] : graphs_) {
      const WriteReport left =
          OrThrow(database_->Apply(graph,
                                   MakeWrite(Rows(model.facts.begin(), model.facts.end()),
                                             Names(model.names.begin(), model.names.end())),
                                   {.dry_run = true}));
      RC_ASSERT(left.facts_added + left.names_added == 0U);
    }
  }

 private:
  static WriteOptions AnyOptions() { return Below(3) == 0 ? kLater : kNow; }

  template <typename Item>
  static std::vector<Item> SomeOf(const std::set<Item>& items) {
    std::vector<Item> some;
    std::ranges::copy_if(items, std::back_inserter(some),
                         [](const Item& /*item*/) { return Below(3) == 0; });
    return some;
  }

  void Change(const std::string& graph, const Rows& added, const Names& named,
              const Rows& retracted, const Names& unnamed) {
    Write write = MakeWrite(added, named, retracted);
    for (const auto& [id, name] : unnamed) OrThrow(write.RetractName(id, name));
    const WriteReport report = OrThrow(database_->Apply(graph, std::move(write), AnyOptions()));
    GraphModel& model = graphs_[graph];
    const GraphModel before = model;
    for (const Row& row : retracted) model.facts.erase(row);
    for (const auto& name : unnamed) model.names.erase(name);
    model.facts.insert(added.begin(), added.end());
    model.names.insert(named.begin(), named.end());
    const auto gone = std::ranges::count_if(
        before.facts, [&](const Row& row) { return !model.facts.contains(row); });
    RC_ASSERT(report.facts_removed == static_cast<std::size_t>(gone));
    RC_ASSERT(before.facts.size() + report.facts_added - report.facts_removed ==
              model.facts.size());
    RC_ASSERT(before.names.size() + report.names_added - report.names_removed ==
              model.names.size());
  }

  void Replace(const std::string& graph) {
    GraphModel& model = graphs_[graph];
    Rows dump = AnyRows(3);
    std::ranges::move(SomeOf(model.facts), std::back_inserter(dump));
    const Names names = AnyNames();
    OrThrow(database_->Apply(graph, MakeWrite(dump, names),
                             {.durable = false, .replace = {.facts = true}, .force = true}));
    model.facts = {dump.begin(), dump.end()};
    if (!names.empty()) model.names = {names.begin(), names.end()};
  }

  // An empty ID stands for the whole graph.
  void Remove(const std::string& graph, const std::string& id) {
    Write write;
    if (!id.empty()) OrThrow(write.RemoveEntity(id));
    OrThrow(id.empty() ? database_->RemoveGraph(graph, AnyOptions())
                       : database_->Apply(graph, std::move(write), AnyOptions()));
    const auto goes = [&](const std::string& other) {
      return !other.empty() && (id.empty() || other == id);
    };
    std::erase_if(graphs_[graph].facts, [&](const Row& row) {
      return goes(row.head) || (row.kind == TailKind::kEntity && goes(row.tail));
    });
    std::erase_if(graphs_[graph].names, [&](const auto& name) { return goes(name.first); });
    for (auto& [name, model] : graphs_) {
      std::erase_if(model.judgements, [&, &name = name](const auto& judged) {
        return graph == kGraphs[0] ? goes(judged.first.second)
                                   : graph == name && goes(judged.first.first);
      });
    }
    if (id.empty() && graph != kGraphs[0]) graphs_.erase(graph);
  }

  void Judge(const std::string& graph) {
    const auto verdict = static_cast<Verdict>(Below(4));
    std::pair ends(AnyId(), AnyId());
    if (verdict == Verdict::kNoCounterpart || (verdict == Verdict::kForget && Below(2) == 0)) {
      (Below(2) == 0 ? ends.first : ends.second).clear();
    }
    const Judgement judgement{ends.first, ends.second, verdict};
    const JudgeReport report =
        OrThrow(database_->Judge(graph, kGraphs[0], {&judgement, 1}, AnyOptions()));
    auto& judgements = graphs_[graph].judgements;
    const std::size_t replaced = std::erase_if(judgements, [&](const auto& earlier) {
      const auto& [source, target] = earlier.first;
      const bool meet =
          (!source.empty() && source == ends.first) || (!target.empty() && target == ends.second);
      const bool clash =
          std::set{verdict, earlier.second} == std::set{Verdict::kSame, Verdict::kNoCounterpart};
      return earlier.first == ends ? earlier.second != verdict : meet && clash;
    });
    RC_ASSERT(report.replaced.size() == replaced);
    if (verdict != Verdict::kForget) judgements[ends] = verdict;
  }

  void CheckAnswers(const std::string& graph) {
    const GraphModel& model = graphs_[graph];
    std::set<std::string> sources = model.Entities();
    std::set<std::string> targets = graphs_[kGraphs[0]].Entities();
    const LinkSet accepted = AcceptedIn(*database_, graph);
    for (const auto& [ends, verdict] : model.judgements) {
      RC_ASSERT(accepted.contains(ends) == (verdict == Verdict::kSame));
      if (verdict == Verdict::kSame) sources.insert(ends.first), targets.insert(ends.second);
    }
    for (const auto& [source, target] : accepted) {
      RC_ASSERT(!model.judgements.contains({source, ""}) &&
                !model.judgements.contains({"", target}));
    }
    OrThrow(database_->Export(graph, kGraphs[0], kMaxCandidates, [&](const Alignment& entity) {
      if (sources.erase(entity.id) == 0) throw std::logic_error(entity.id + " lives on");
      for (const Match& match : entity.matches) {
        if (!targets.contains(match.id))
          throw std::logic_error(match.id + " lives on as a candidate");
      }
      // Get goes through a cache, and Export does not.
      if (OrThrow(database_->Get(graph, entity.id, kMaxCandidates)).name != entity.name)
        throw std::logic_error("stale");
    }));
    RC_ASSERT(sources.empty());
  }

  TestDatabase database_;
  std::map<std::string, GraphModel> graphs_;
};

class Model : public testing::Test {
 protected:
  Model() { setenv("RC_PARAMS", "seed=1 max_success=40 noshrink=1", /*replace=*/0); }
};

TEST_F(Model, TheStoreHoldsWhatWasWrittenAndNothingThatWasTakenAway) {
  EXPECT_TRUE(rc::check([] {
    Session session;
    for (int step = 0; step < 30; ++step) {
      session.Step();
      session.Check();
    }
    session.Finish();
  }));
}

TEST_F(Model, ALiveStoreAgreesWithARebuild) {
  int sure = 0;
  int disputed = 0;
  EXPECT_TRUE(rc::check([&] {
    const GeneratedPair pair(200, Below(1000));
    TestDatabase database;
    pair.LoadInto(database);
    std::set<std::string> touched;
    for (int step = 0; step < 12; ++step) {
      const auto& [source, target] = *std::next(pair.truth.begin(), Below(20));
      const bool in_source = Below(2) == 0;
      const std::string& id = in_source ? source : target;
      Rows rows = in_source ? pair.source : pair.target;
      std::erase_if(rows, [&](const Row& row) { return row.head != id && row.tail != id; });
      rows.resize(rows.size() - (Below(3) == 0 ? rows.size() / 2 : 0));
      OrThrow(database->Apply(in_source ? "source" : "target",
                              Below(3) == 0 ? MakeWrite(rows) : MakeWrite({}, {}, rows), kNow));
      touched.insert(source);
      if (Below(6) == 0) database.Reopen();
    }
    RC_ASSERT(OrThrow(database->Verify()).empty());
    const Ranking live = database.Ranked();
    const LinkSet live_links = AcceptedIn(*database);
    OrThrow(database->Rebuild());
    const LinkSet rebuilt_links = AcceptedIn(*database);
    RC_ASSERT(Replay(*database) == rebuilt_links);
    for (const auto& [ranking, other] :
         {std::pair(live, &rebuilt_links), std::pair(database.Ranked(), &live_links)}) {
      for (const auto& [source, target, confidence, accepted] : ranking) {
        if (confidence < 0.9 || !touched.contains(source)) continue;
        ++sure;
        disputed += other->contains({source, target}) ? 0 : 1;
      }
    }
  }));
  EXPECT_GT(sure, 100);
  EXPECT_LT(disputed, sure / 20);
}

}  // namespace
}  // namespace hydrastore::test
