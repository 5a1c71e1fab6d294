#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <thread>

#include "align/api/write/request.h"
#include "align/llm/asker.h"
#include "hydrastore/options.h"

namespace hydrastore::api {

// The models of one Database. They read snapshots and hand in what they find as requests, like any
// writer. So no lock is held while a server thinks, and a guest's key never leaves its process.
class Advisers {
 public:
  using Open = std::function<std::shared_ptr<const store::Store>()>;
  using Perform = std::function<Reply(Request)>;

  // Null if the options name no model. Fails if they are unusable.
  static std::unique_ptr<Advisers> Make(const Options& options, Open open, Perform perform);

  Advisers(const Options& options, Open open, Perform perform);

  // Embeds new names and aligns. Then asks the language model, and aligns on its verdicts.
  AlignReport Align(const AlignRequest& request, std::stop_token stop);

  // From now on, a thread follows the writes. The holder's own does the aligning.
  void WorkInBackground();
  [[nodiscard]] std::string background_error() const;

 private:
  bool Embed();                        // Returns whether all went well.
  bool Consult(llm::Asker& asker);     // Returns whether any evidence has changed.
  bool CatchUp(std::stop_token stop);  // Returns whether all went well.

  template <typename Findings>
  void Save(Findings findings);

  const Options& options_;
  Open open_;
  Perform perform_;

  std::timed_mutex working_;  // Guards the next six.
  std::stop_token stop_;      // Of the work in hand.
  std::optional<llm::ChatModel> chat_;
  std::optional<llm::EmbeddingModel> encoder_;
  std::uint64_t paid_ = 0;
  std::uint64_t looks_ = 0;  // How often the background thread has consulted the language model.
  std::optional<std::uint64_t> caught_up_with_;  // The number of a write.

  mutable std::mutex mutex_;  // Guards the next one.
  std::string background_error_;
  std::jthread thread_;  // Last, so that it stops before the rest goes.
};

}  // namespace hydrastore::api
