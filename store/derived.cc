#include "store/derived.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "store/flat.h"
#include "store/queue.h"

namespace hydrastore::store {
namespace {

Key GenerationKey(GraphPair pair) { return BeliefsKey(pair).With('g'); }
Key DriftKey(GraphPair pair) { return BeliefsKey(pair).With('d'); }

}  // namespace

void SortAnswers(std::span<Answer> answers) {
  std::ranges::stable_sort(answers, std::greater{}, [](const Answer& answer) {
    return std::pair(answer.accepted, answer.confidence);
  });
}

std::optional<Generation> ReadGeneration(const View& view, GraphPair pair) {
  std::string record;
  if (!view.Get(GenerationKey(pair), record)) return std::nullopt;
  const auto& stored = Verified<fb::Generation>(record);
  Generation generation;
  generation.number = stored.number();
  generation.survival = {Numbers(*stored.source_survival()), Numbers(*stored.target_survival())};
  generation.support = {Numbers(*stored.source_support()), Numbers(*stored.target_support())};
  CopyOut(*stored.correspondence(), generation.correspondence);
  generation.time_weights = Numbers(*stored.time_weights());
  generation.loose = {stored.source_loose(), stored.target_loose()};
  generation.overlap = stored.overlap();
  if (stored.kinds() != nullptr) CopyOut(*stored.kinds(), generation.kinds);
  if (stored.forces() != nullptr) generation.forces = Numbers(*stored.forces());
  return generation;
}

void WriteGeneration(Transaction& transaction, GraphPair pair, const Generation& generation) {
  auto& builder = Builder();
  const auto floats = [&](const std::vector<float>& values) {
    return builder.CreateVector(values);
  };
  const auto root = fb::CreateGeneration(
      builder, generation.number, floats(generation.survival[kSource]),
      floats(generation.survival[kTarget]), floats(generation.support[kSource]),
      floats(generation.support[kTarget]),
      CopyIn<fb::RolePair, RolePair>(builder, generation.correspondence),
      floats(generation.time_weights), generation.loose[kSource], generation.loose[kTarget],
      generation.overlap, CopyIn<fb::RolePair, RolePair>(builder, generation.kinds),
      floats(generation.forces));
  transaction.Put(GenerationKey(pair), Finish(builder, root));
}

Drift ReadDrift(const View& view, GraphPair pair) {
  std::string record;
  if (!view.Get(DriftKey(pair), record)) return {};
  const auto& stored = Verified<fb::Drift>(record);
  return {stored.confident_then(), stored.confident_now(), stored.size_then(), stored.visits(),
          stored.run()};
}

void WriteDrift(Transaction& transaction, GraphPair pair, const Drift& drift) {
  auto& builder = Builder();
  const auto root = fb::CreateDrift(builder, drift.confident_then, drift.confident_now,
                                    drift.size_then, drift.visits, drift.run);
  transaction.Put(DriftKey(pair), Finish(builder, root));
}

void ForgetDerived(Transaction& transaction, Catalog& catalog, GraphPair pair) {
  for (const Family family : {Family::kBeliefs, Family::kClaims, Family::kVectors,
                              Family::kProjections, Family::kBank, Family::kFusion}) {
    transaction.DeletePrefix(Key(family, pair));
  }
  ClearQueue(transaction, catalog, pair, kUnfinished);
  ClearQueue(transaction, catalog, pair, kSearches);
  // Without a generation every entity counts as changed, so the queue need not list them.
  catalog.graphs[pair.source].queues[kUnfinished].size =
      std::uint64_t{catalog.graphs[pair.source].nodes} + catalog.graphs[pair.target].nodes;
}

}  // namespace hydrastore::store
