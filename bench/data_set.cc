#include "bench/data_set.h"

#include <utility>

#include "tools/cli/or_throw.h"

namespace hydrastore::bench {

Row Row::Of(const Fact& fact) {
  return {std::string(fact.head), std::string(fact.relation), std::string(fact.tail),
          fact.when.start.Iso(),  fact.when.end.Iso(),        fact.tail_kind == TailKind::kLiteral};
}

Fact Row::fact() const {
  return {head,
          relation,
          tail,
          {TimePoint::Parse(start).value(), TimePoint::Parse(end).value()},
          is_literal ? TailKind::kLiteral : TailKind::kEntity};
}

void ReadSide(const std::filesystem::path& folder, const std::string& side,
              const formats::FactSink& facts, const formats::NameSink& names) {
  for (const auto& file : std::filesystem::directory_iterator(folder)) {
    const std::string name = file.path().filename();
    if (name.starts_with(side + ".names.")) {
      formats::ReadNames(file.path(), names);
    } else if (name.starts_with(side + '.')) {
      formats::ReadFacts(file.path(), facts);
    }
  }
}

Write ReadSide(const std::filesystem::path& folder, const std::string& side, const Ids& left_out) {
  Write write;
  ReadSide(
      folder, side,
      [&](const Fact& fact) {
        const bool kept = !left_out.contains(fact.head) && !left_out.contains(fact.tail);
        return kept ? write.AddFact(fact) : Result<>();
      },
      [&](std::string_view id, std::string_view name) {
        return left_out.contains(id) ? Result<>() : write.AddName(id, name);
      });
  return write;
}

std::vector<Row> ReadRows(const std::filesystem::path& folder, const std::string& side) {
  std::vector<Row> rows;
  const auto add = [&](const Fact& fact) { return rows.push_back(Row::Of(fact)), Result<>(); };
  ReadSide(folder, side, add, [&](std::string_view id, std::string_view name) {
    return add({id, formats::kNameRelation, name, {}, TailKind::kLiteral});
  });
  return rows;
}

void Load(Database& database, Write source, Write target, const std::vector<formats::Link>& seeds) {
  constexpr WriteOptions kLater{.align = false, .durable = false};
  cli::OrThrow(database.Apply("target", std::move(target), kLater));
  cli::OrThrow(database.Apply("source", std::move(source), kLater));
  std::vector<Judgement> judgements;
  judgements.reserve(seeds.size());
  for (const formats::Link& seed : seeds) judgements.push_back({seed.source, seed.target});
  cli::OrThrow(database.Judge("source", "target", judgements, kLater));
}

std::ofstream NewFile(const std::filesystem::path& file) {
  std::ofstream stream;
  stream.exceptions(std::ios::failbit | std::ios::badbit);
  stream.open(file);
  return stream;
}

}  // namespace hydrastore::bench
