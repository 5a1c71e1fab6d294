#pragma once

#include "store/items.h"

// The store's vocabulary, which is the engine's too.
namespace hydrastore::align {

// NOLINTBEGIN(misc-unused-using-decls)
using store::Candidate;
using store::Claim;
using store::Date;
using store::EntityId;
using store::GraphPair;
using store::Guess;
using store::kNoEntity;
using store::kSides;
using store::kSource;
using store::kTarget;
using store::Opposite;
using store::Other;
using store::Role;
using store::Side;
using store::Standing;
// NOLINTEND(misc-unused-using-decls)

}  // namespace hydrastore::align
