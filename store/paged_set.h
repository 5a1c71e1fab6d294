#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "store/transaction.h"

// A sorted set of items under one key prefix, cut into pages so that a hub is never one record.
//
// A page's key ends with the greatest item that it may hold. The last page has a fixed key and
// carries the size of the set, so that one look-up gives the size and, usually, the whole set.
namespace hydrastore::store {

inline constexpr std::size_t kPageItems = 256;  // A page holds fewer than twice as many.

// What orders the items of a set, and tells them apart.
inline Edge Identity(const Edge& edge) { return edge; }
inline EntityId Identity(const Posting& posting) { return posting.entity; }
inline EntityId Identity(const Judged& judged) { return judged.other; }

inline Key LastPageKey(const Key& set) { return set.With('\1'); }
inline Key PageKey(const Key& set, EntityId bound) { return set.With('\0', bound); }
inline Key PageKey(const Key& set, const Edge& bound) {
  return set.With('\0', bound.neighbour, bound.role, bound.start, bound.end);
}

// Appends the set's last page to `items`, and returns the size of the whole set.
template <typename Item>
std::uint64_t ReadLastPage(const View& view, const Key& set, std::vector<Item>& items) {
  thread_local std::string record;
  return view.Get(LastPageKey(set), record) ? DecodeItems(record, items) : 0;
}

template <typename Item>
std::vector<Item> ReadSet(const View& view, const Key& set) {
  std::vector<Item> items;
  const std::uint64_t total = ReadLastPage(view, set, items);
  if (total == items.size()) return items;
  items.clear();
  view.Scan(set, set, [&](std::string_view /*key*/, const std::string& page) {
    DecodeItems(page, items);
    return true;
  });
  return items;
}

// Merges items, given in ascending order, into a set. Only the pages that change are rewritten.
template <typename Item>
class SetWriter {
 public:
  SetWriter(const View& view, Transaction& transaction) : view_(view), transaction_(transaction) {}

  // `is_new` spares the look-up for a set that cannot exist yet.
  void Open(Key set, bool is_new = false) {
    set_ = std::move(set);
    last_page_.clear();
    total_before_ = total_ = is_new ? 0 : ReadLastPage(view_, set_, last_page_);
    page_open_ = false;
    if (total_ == last_page_.size()) OpenLastPage();
  }

  // Returns whether the item was new.
  bool Insert(const Item& item) {
    if (Seek(item)) return false;
    Add(item);
    return true;
  }

  // Returns whether the item was there.
  bool Erase(const Item& item) {
    if (!Seek(item)) return false;
    merged_.pop_back();
    --total_;
    changed_ = true;
    return true;
  }

  // Replaces the item's namesake, or its absence, by `update(const Item* present)`, which returns
  // a std::optional<Item>.
  template <typename Update>
  void Replace(const Item& item, Update update) {
    const auto replacement = update(Seek(item) ? &merged_.back() : nullptr);
    Erase(item);
    if (replacement) Add(*replacement);
  }

  [[nodiscard]] std::uint64_t size_before() const { return total_before_; }
  [[nodiscard]] std::uint64_t size() const { return total_; }

  void Close() {
    if (!page_open_ || !on_last_page_) {
      ClosePage();
      OpenLastPage();
    }
    changed_ |= total_ != total_before_;
    ClosePage();
  }

 private:
  // Merges the stored items up to `item`, and returns whether the last is its namesake.
  bool Seek(const Item& item) {
    if (!page_open_ ||
        (!on_last_page_ && PageKey(set_, Identity(item)).bytes() > page_key_.bytes())) {
      ClosePage();
      OpenPageOf(item);
    }
    while (next_ < stored_.size() && Identity(stored_[next_]) <= Identity(item)) {
      Push(stored_[next_++]);
    }
    return !merged_.empty() && Identity(merged_.back()) == Identity(item);
  }

  void Add(const Item& item) {
    changed_ = true;
    ++total_;
    Push(item);
  }

  void Push(const Item& item) {
    merged_.push_back(item);
    if (merged_.size() < 2 * kPageItems) return;
    const auto page = std::span<const Item>(merged_).first(kPageItems);
    transaction_.Put(PageKey(set_, Identity(page.back())), EncodeItems(page));
    merged_.erase(merged_.begin(), merged_.begin() + kPageItems);
  }

  void OpenPageOf(const Item& item) {
    const Key inner_pages = set_.With('\0');
    view_.Scan(inner_pages, PageKey(set_, Identity(item)),
               [&](std::string_view key, const std::string& page) {
                 StartPage(Key(set_.family(), key), /*is_last=*/false);
                 DecodeItems(page, stored_);
                 return false;
               });
    if (!page_open_) OpenLastPage();
  }

  void OpenLastPage() {
    StartPage(LastPageKey(set_), /*is_last=*/true);
    stored_.swap(last_page_);
  }

  void StartPage(Key key, bool is_last) {
    page_key_ = std::move(key);
    page_open_ = true;
    on_last_page_ = is_last;
    changed_ = false;
    stored_.clear();
    merged_.clear();
    next_ = 0;
  }

  void ClosePage() {
    if (!std::exchange(page_open_, false) || !changed_) return;
    while (next_ < stored_.size()) Push(stored_[next_++]);
    const std::uint64_t total = on_last_page_ ? total_ : 0;
    if (merged_.empty() && total == 0) {
      transaction_.Delete(page_key_);
    } else {
      transaction_.Put(page_key_, EncodeItems<Item>(merged_, total));
    }
  }

  const View& view_;
  Transaction& transaction_;
  Key set_{Family::kFacts};
  std::vector<Item> last_page_;
  std::uint64_t total_before_ = 0;
  std::uint64_t total_ = 0;

  Key page_key_{Family::kFacts};
  bool page_open_ = false;
  bool on_last_page_ = false;
  bool changed_ = false;
  std::vector<Item> stored_;  // The page as it was, merged up to next_.
  std::size_t next_ = 0;
  std::vector<Item> merged_;
};

}  // namespace hydrastore::store
