#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "store/transaction.h"

// How far the store has come in each of its callers' own logs.
namespace hydrastore::store {

std::optional<std::uint64_t> ReadOffset(const View& view, std::string_view log);

// Returns false, and changes nothing, if the store has reached `offset` already.
bool AdvanceOffset(const View& view, Transaction& transaction, std::string_view log,
                   std::uint64_t offset);

}  // namespace hydrastore::store
