#include "tests/faults/script.h"

#include <set>

namespace hydrastore::test {
namespace {

constexpr std::size_t kFactsInAWrite = 12;

}  // namespace

Rows Script::Added(std::size_t step) const {
  const Rows& all = step % 2 == 0 ? pair_.target : pair_.source;
  Rows rows = {
      {"c0", "counted", 'c' + std::to_string(step + 1)}};  // So that no two steps are alike.
  for (std::size_t at = 0; at < kFactsInAWrite; ++at) {
    rows.push_back(all[(step / 2 * kFactsInAWrite + at) % all.size()]);
  }
  for (std::size_t at = 0; step % 7 == 3 && at < 12; ++at) {
    rows.push_back({"c0", "quoted", std::to_string(step * 100 + at) + std::string(50'000, '-'), "",
                    "", TailKind::kLiteral});
  }
  return rows;
}

Rows Script::Retracted(std::size_t step) const {
  return step < 4 ? Rows() : Rows{Added(step - 4)[1]};
}

Result<WriteReport> Script::Apply(Database& database, std::size_t step,
                                  WriteOptions options) const {
  return database.Apply(Graph(step), MakeWrite(Added(step), {}, Retracted(step)), options);
}

bool Script::IsAfter(Database& database, std::size_t steps) const {
  for (const std::size_t first : {0, 1}) {
    std::set<Row> rows;
    for (std::size_t step = first; step < steps; step += 2) {
      for (const Row& row : Retracted(step)) rows.erase(row);
      for (const Row& row : Added(step)) rows.insert(row);
    }
    const WriteReport difference =
        OrThrow(database.Apply(Graph(first), MakeWrite(Rows(rows.begin(), rows.end())),
                               {.replace = {.facts = true}, .dry_run = true}));
    if (difference.facts_added + difference.facts_removed > 0) return false;
  }
  return true;
}

}  // namespace hydrastore::test
