#include "tests/support/test_database.h"

namespace hydrastore::test {

Write MakeWrite(std::span<const Row> rows, const Names& names, std::span<const Row> retracted) {
  const auto fact = [](const Row& row) {
    const Interval when{OrThrow(TimePoint::Parse(row.start)), OrThrow(TimePoint::Parse(row.end))};
    return Fact{row.head, row.relation, row.tail, when, row.kind};
  };
  Write write;
  for (const Row& row : rows) OrThrow(write.AddFact(fact(row)));
  for (const auto& [id, name] : names) OrThrow(write.AddName(id, name));
  for (const Row& row : retracted) OrThrow(write.RetractFact(fact(row)));
  return write;
}

LinkSet AcceptedIn(const Database& database, const std::string& graph) {
  LinkSet links;
  OrThrow(database.Export(graph, "target", 0, [&](const Alignment& entity) {
    for (const Match& match : entity.matches) links.emplace(entity.id, match.id);
  }));
  return links;
}

LinkSet Replay(const Database& database, const std::string& graph) {
  LinkSet links;
  OrThrow(database.Changes(0, [&](const LinkChange& change) {
    if (change.source_graph != graph) return;
    const std::pair link(change.source, change.target);
    if (change.linked ? !links.insert(link).second : links.erase(link) == 0) {
      throw std::logic_error("change " + std::to_string(change.seq) + " changes nothing");
    }
  }));
  return links;
}

void TestDatabase::Reopen(Options options) {
  database_.reset();
  database_ = OrThrow(Database::Open(folder_.path(), std::move(options)));
}

WriteReport TestDatabase::Add(const std::string& graph, const Rows& rows, const Names& names,
                              WriteOptions options) {
  return OrThrow(database_->Apply(graph, MakeWrite(rows, names), options));
}

void TestDatabase::Judge(const Links& links, Verdict verdict, WriteOptions options) {
  std::vector<Judgement> judgements;
  for (const auto& [source, target] : links) judgements.push_back({source, target, verdict});
  OrThrow(database_->Judge("source", "target", judgements, options));
}

Links TestDatabase::Accepted(const std::string& source, const std::string& target) {
  Links links;
  OrThrow(database_->Export(source, target, 0, [&](const Alignment& entity) {
    for (const Match& match : entity.matches) {
      links[entity.id] += (links[entity.id].empty() ? "" : " ") + match.id;
    }
  }));
  return links;
}

Ranking TestDatabase::Ranked(const std::string& source, const std::string& target) {
  Ranking ranking;
  OrThrow(database_->Export(source, target, kMaxCandidates, [&](const Alignment& entity) {
    for (const Match& match : entity.matches) {
      ranking.emplace_back(entity.id, match.id, match.confidence, match.accepted);
    }
  }));
  return ranking;
}

}  // namespace hydrastore::test
