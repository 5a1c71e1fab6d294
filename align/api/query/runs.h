#pragma once

#include <algorithm>
#include <functional>
#include <span>

namespace hydrastore::api {

// Visits each stretch of neighbouring items that have one key.
template <typename Item>
void ForEachRun(std::span<Item> items, auto key, auto visit) {
  for (auto first = items.begin(); first != items.end();) {
    const auto last = std::find_if(first, items.end(), [&](const Item& item) {
      return std::invoke(key, item) != std::invoke(key, *first);
    });
    visit(std::span<Item>(first, last));
    first = last;
  }
}

}  // namespace hydrastore::api
