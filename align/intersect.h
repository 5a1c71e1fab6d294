#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <vector>

namespace hydrastore::align {

template <typename Item>
void SortUnique(std::vector<Item>& items) {
  std::ranges::sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

// Calls `visit(a, b)` for the items that two sorted lists share by `key`. The cost follows the
// shorter list, so a hub is never walked for a leaf's sake.
template <typename Item, typename Key, typename Visit>
void Intersect(std::span<const Item> left, std::span<const Item> right, Key key, Visit visit) {
  constexpr std::size_t kSkew = 12;  // Beyond this, a binary search beats stepping.
  const bool search_left = left.size() > kSkew * right.size();
  const bool search_right = right.size() > kSkew * left.size();
  auto a = left.begin();
  auto b = right.begin();
  while (a != left.end() && b != right.end()) {
    const auto x = std::invoke(key, *a);
    const auto y = std::invoke(key, *b);
    if (x == y) {
      visit(*a++, *b++);
    } else if (search_left && x < y) {
      a = std::ranges::lower_bound(a, left.end(), y, {}, key);
    } else if (search_right && y < x) {
      b = std::ranges::lower_bound(b, right.end(), x, {}, key);
    } else {
      a += x < y;
      b += y < x;
    }
  }
}

}  // namespace hydrastore::align
