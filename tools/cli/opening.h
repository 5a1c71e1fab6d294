#pragma once

#include <string>

#include "hydrastore/database.h"

namespace hydrastore::cli {

Result<Database> Hold(const std::string& store, Access access, unsigned threads,
                      const ModelOptions& models = {});

// Holds the store or, if another process does, becomes its guest.
Database OpenToWrite(const std::string& store, Access access, unsigned threads,
                     const ModelOptions& models = {});

Database OpenToRead(const std::string& store);
Database OpenForAnswers(const std::string& store);  // The same, and warns if work is queued.

}  // namespace hydrastore::cli
