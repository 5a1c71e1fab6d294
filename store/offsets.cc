#include "store/offsets.h"

#include "store/flat.h"

namespace hydrastore::store {
namespace {

Key OffsetKey(std::string_view log) { return Key(Family::kPublished, 'o', log); }

}  // namespace

std::optional<std::uint64_t> ReadOffset(const View& view, std::string_view log) {
  std::string record;
  if (!view.Get(OffsetKey(log), record)) return std::nullopt;
  return Verified<fb::Offset>(record).value();
}

bool AdvanceOffset(const View& view, Transaction& transaction, std::string_view log,
                   std::uint64_t offset) {
  if (const auto last = ReadOffset(view, log); last && offset <= *last) return false;
  auto& builder = Builder();
  transaction.Put(OffsetKey(log), Finish(builder, fb::CreateOffset(builder, offset)));
  return true;
}

}  // namespace hydrastore::store
