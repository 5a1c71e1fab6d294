#pragma once

#include <cstdint>
#include <string>

#include "hydrastore/explanation.h"
#include "hydrastore/export.h"
#include "hydrastore/inspection.h"

// The deep reports as JSON: one object on one line, member by member, with null for what is unknown
// or infinite.
namespace hydrastore {

HYDRASTORE_API std::string ToJson(const Explanation& why);
HYDRASTORE_API std::string ToJson(const EntityInspection& seen);
HYDRASTORE_API std::string ToJson(const StoreInspection& seen);
HYDRASTORE_API std::string ToJson(const StoredJudgement& judgement);

// How that JSON spells these values.
HYDRASTORE_API const char* NameOf(Verdict verdict);
HYDRASTORE_API const char* NameOf(MaskKind mask);
HYDRASTORE_API std::string Timestamp(std::int64_t unix_seconds);
HYDRASTORE_API std::string Hex(std::uint64_t fingerprint);

}  // namespace hydrastore
