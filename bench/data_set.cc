#include "bench/data_set.h"

#include <cstdio>
#include <exception>
#include <utility>

#include "tools/cli/or_throw.h"

namespace hydrastore::bench {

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

void Load(Database& database, Write source, Write target, const std::vector<formats::Link>& seeds) {
  constexpr WriteOptions kLater{.align = false, .durable = false};
  cli::OrThrow(database.Apply("target", std::move(target), kLater));
  cli::OrThrow(database.Apply("source", std::move(source), kLater));
  std::vector<Judgement> judgements;
  judgements.reserve(seeds.size());
  for (const formats::Link& seed : seeds) judgements.push_back({seed.source, seed.target});
  cli::OrThrow(database.Judge("source", "target", judgements, kLater));
}

int RunOnDataSet(int count, char** arguments,
                 void (*run)(const std::filesystem::path& data_set)) try {
  if (count != 2) {
    std::fprintf(stderr, "usage: %s DATA_SET_FOLDER\n", arguments[0]);
    return 2;
  }
  run(arguments[1]);
  return 0;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "%s: %s\n", arguments[0], failure.what());
  return 1;
}

}  // namespace hydrastore::bench
