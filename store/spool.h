#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "store/scratch_file.h"

namespace hydrastore::store {

enum class Order : bool { kAsPushed, kSorted };

// Holds any number of plain values in bounded memory, and gives them back once. Values beyond a
// run's length go to a scratch file, as sorted runs where they are wanted in order.
template <typename Value, Order order>
class Spool {
 public:
  static constexpr std::size_t kRunBytes = std::size_t{32} << 20U;

  explicit Spool(std::size_t run_length = kRunBytes / sizeof(Value)) : run_length_(run_length) {}

  void Push(const Value& value) {
    if (values_.size() == run_length_) Spill();
    values_.push_back(value);
  }

  template <typename Visit>
  void Drain(Visit visit) && {
    Sort();
    std::vector<Run> runs;
    for (std::size_t first = 0; first < spilled(); first += run_length_) {
      Refill(runs.emplace_back(Run{.unread = first, .end = first + run_length_}));
    }
    if (!values_.empty()) runs.push_back(Run{.block = std::move(values_)});

    if constexpr (order == Order::kSorted) {
      const auto later = [](const Run& a, const Run& b) { return b.front() < a.front(); };
      std::ranges::make_heap(runs, later);
      while (runs.size() > 1) {
        std::ranges::pop_heap(runs, later);
        visit(runs.back().front());
        Advance(runs.back()) ? void(std::ranges::push_heap(runs, later)) : runs.pop_back();
      }
    }
    for (Run& run : runs) {
      do {
        visit(run.front());
      } while (Advance(run));
    }
  }

 private:
  static constexpr std::size_t kBlockLength = 4096;

  struct Run {
    [[nodiscard]] const Value& front() const { return block[next]; }

    std::size_t unread = 0;  // The part of the file that is still to come, in values.
    std::size_t end = 0;
    std::vector<Value> block{};
    std::size_t next = 0;
  };

  [[nodiscard]] std::size_t spilled() const { return file_ ? file_->size() / sizeof(Value) : 0; }

  void Sort() {
    if constexpr (order == Order::kSorted) std::sort(values_.begin(), values_.end());
  }

  void Spill() {
    if (!file_) file_ = std::make_unique<ScratchFile>();
    Sort();
    file_->Append(std::as_bytes(std::span(values_)));
    values_.clear();
  }

  bool Advance(Run& run) const { return ++run.next < run.block.size() || Refill(run); }

  bool Refill(Run& run) const {
    if (run.unread == run.end) return false;
    run.block.resize(std::min(kBlockLength, run.end - run.unread));
    file_->Read(run.unread * sizeof(Value), std::as_writable_bytes(std::span(run.block)));
    run.unread += run.block.size();
    run.next = 0;
    return true;
  }

  std::size_t run_length_;
  std::vector<Value> values_;
  std::unique_ptr<ScratchFile> file_;
};

}  // namespace hydrastore::store
