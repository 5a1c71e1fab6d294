#pragma once

#include <filesystem>

#include "store/store.h"

namespace hydrastore::store {

// Copies every record into a new store, which appears at `folder` only once it is whole. Unlike a
// RocksDB checkpoint this needs no writer, shares no file with the original, and checks each block.
void Backup(const View& view, const std::filesystem::path& folder);

}  // namespace hydrastore::store
