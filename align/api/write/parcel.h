#pragma once

#include <filesystem>

#include "align/api/write/request.h"

// Requests and replies as files. They are streamed, as a request may be larger than memory, and
// last only seconds, so they have a version and a checksum but no lasting format.
namespace hydrastore::api {

inline constexpr char kUnfinishedParcel[] = ".tmp";

// The file appears whole, or not at all.
void WriteParcel(const std::filesystem::path& file, Request&& request);
void WriteParcel(const std::filesystem::path& file, Result<Reply> reply);

Request ReadRequest(const std::filesystem::path& file);
Result<Reply> ReadReply(const std::filesystem::path& file);

}  // namespace hydrastore::api
