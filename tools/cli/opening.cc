#include "tools/cli/opening.h"

#include <utility>

#include "tools/cli/or_throw.h"
#include "tools/cli/terminal.h"

namespace hydrastore::cli {

Result<Database> Hold(const std::string& store, Access access, unsigned threads,
                      const ModelOptions& models) {
  return Database::Open(
      store, {.access = access, .threads = threads, .models = models, .on_progress = ShowProgress});
}

Database OpenToWrite(const std::string& store, Access access, unsigned threads,
                     const ModelOptions& models) {
  Result<Database> held = Hold(store, access, threads, models);
  if (held.ok() || held.error().code != ErrorCode::kBusy) return OrThrow(std::move(held));
  ShowActivity("Waiting for the process that holds the store");
  return OrThrow(Hold(store, Access::kGuest, threads, models));
}

Database OpenToRead(const std::string& store) {
  return OrThrow(Database::Open(store, {.access = Access::kRead}));
}

Database OpenForAnswers(const std::string& store) {
  Database database = OpenToRead(store);
  if (OrThrow(database.GetStatus()).queued > 0) {
    Say("work is still queued, so the answers may be out of date; run: hydrastore align " + store);
  }
  return database;
}

}  // namespace hydrastore::cli
