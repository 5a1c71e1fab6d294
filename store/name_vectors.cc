#include "store/name_vectors.h"

#include "store/flat.h"

namespace hydrastore::store {
namespace {

Key NameVectorKey(GraphId graph, EntityId entity) {
  return Key(Family::kFacts, 'v', graph, entity);
}

}  // namespace

std::vector<float> ReadNameVector(const View& view, GraphId graph, EntityId entity) {
  thread_local std::string record;
  if (!view.Get(NameVectorKey(graph, entity), record)) return {};
  return Numbers(*Verified<fb::NameVector>(record).values());
}

void WriteNameVector(Transaction& transaction, GraphId graph, EntityId entity,
                     std::span<const float> values) {
  if (values.empty()) return transaction.Delete(NameVectorKey(graph, entity));
  auto& builder = Builder();
  const auto stored = builder.CreateVector(values.data(), values.size());
  transaction.Put(NameVectorKey(graph, entity),
                  Finish(builder, fb::CreateNameVector(builder, stored)));
}

}  // namespace hydrastore::store
