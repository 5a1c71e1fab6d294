#pragma once

#include <absl/functional/function_ref.h>

#include <cstddef>
#include <cstdint>
#include <deque>
#include <mutex>

#include "store/tokens.h"

namespace hydrastore::store {

// The tokens whose postings the latest commits changed, so that a cache of postings outlasts the
// writes that do not concern it. Any thread may call any method.
class TokenJournal {
 public:
  static constexpr std::size_t kMostEntries = std::size_t{1} << 16U;

  // Call either before `commit` is made.
  void Note(std::uint64_t commit, GraphId graph, Token token) {
    const std::scoped_lock lock(mutex_);
    entries_.push_back({commit, graph, token});
    if (entries_.size() <= kMostEntries) return;
    complete_after_ = entries_.front().commit;
    entries_.pop_front();
  }
  void NoteAll(std::uint64_t commit) {
    const std::scoped_lock lock(mutex_);
    entries_.clear();
    complete_after_ = commit;
  }

  // Visits what was changed after `commit`, or returns false if that is no longer known.
  [[nodiscard]] bool ChangedAfter(std::uint64_t commit,
                                  absl::FunctionRef<void(GraphId, Token)> visit) const {
    const std::scoped_lock lock(mutex_);
    if (commit < complete_after_) return false;
    for (auto entry = entries_.rbegin(); entry != entries_.rend() && entry->commit > commit;
         ++entry)
      visit(entry->graph, entry->token);
    return true;
  }

 private:
  struct Entry {
    std::uint64_t commit;
    GraphId graph;
    Token token;
  };

  mutable std::mutex mutex_;
  std::deque<Entry> entries_;
  std::uint64_t complete_after_ = 0;
};

}  // namespace hydrastore::store
