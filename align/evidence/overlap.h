#pragma once

#include <algorithm>

#include "align/intersect.h"
#include "align/memory/profile.h"

namespace hydrastore::align {

inline constexpr auto kKeyOfToken = [](const WeightedToken& token) { return token.key(); };

struct Overlap {
  float cosine = 0;
  float containment = 0;  // How much of one lies within the other, whichever way is more.
};

inline Overlap Compare(TokenVector ours, TokenVector theirs) {
  float product = 0;
  float our_part = 0;
  float their_part = 0;
  Intersect(ours, theirs, kKeyOfToken, [&](const auto& a, const auto& b) {
    product += a.weight * b.weight;
    our_part += a.weight * a.weight;
    their_part += b.weight * b.weight;
  });
  return {product, std::max(our_part, their_part)};
}

}  // namespace hydrastore::align
