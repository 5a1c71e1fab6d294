#pragma once

#include <array>
#include <condition_variable>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

#include "align/api/write/inbox.h"
#include "hydrastore/options.h"
#include "store/store.h"

namespace hydrastore::api {

class Aligner;

// The one writer of a store. One thread of its own serves guests' writes, and another their
// alignments and, if asked to, the queued work. Any thread may call any method.
class Holder {
 public:
  Holder(const std::filesystem::path& folder, Options options);
  ~Holder();

  [[nodiscard]] const store::Store& store() const { return store_; }
  [[nodiscard]] std::string background_error() const;

  Reply Perform(Request request);

  // Returns whether any request was waiting. One that `stop` cuts short goes on waiting.
  bool Serve(Inbox::Kind kind, const std::stop_token& stop = {});

 private:
  void KeepHouse(const std::stop_token& stop, Inbox::Kind kind);
  Reply Perform(Request request, std::uint64_t id);  // `id` is that of a guest's request, or 0.
  Reply Align(const AlignRequest& request, const std::stop_token& stop);

  Options options_;
  store::Store store_;
  std::unique_ptr<Aligner> aligner_;
  Inbox inbox_;
  std::array<std::mutex, 2> serving_;  // By Inbox::Kind, like the other arrays.

  mutable std::mutex mutex_;  // Guards the next two.
  bool written_ = false;
  std::array<std::string, 2> errors_;
  std::condition_variable_any woken_;
  std::array<std::jthread, 2> threads_;  // Last, so that they stop before the rest goes.
};

// Has whoever holds the store do the request. If nobody does, or the holder leaves, holds it
// itself.
Reply PerformAsGuest(const std::filesystem::path& folder, const Options& options, Request request);

}  // namespace hydrastore::api
