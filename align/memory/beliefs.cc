#include "align/memory/beliefs.h"

#include <algorithm>

namespace hydrastore::align {
namespace {

template <typename Item, typename Table>
void Assign(Table& table, std::vector<Item>& list, std::span<const Item> items) {
  const std::size_t before = HeapBytes(list);
  list.assign(items.begin(), items.end());
  table.Resized(before, HeapBytes(list));
}

}  // namespace

StandingsPage Beliefs::LoadPage(Side side, std::uint32_t page) const {
  const auto stored = view_.GetItems<Standing>(store::StandingsKey(pair_, side, page));
  StandingsPage standings;
  std::copy_n(stored.begin(), std::min(stored.size(), standings.size()), standings.begin());
  return standings;
}

void Beliefs::SetCandidates(EntityId source, std::span<const Candidate> candidates) {
  Assign(candidates_, CandidatesOf(source), candidates);
}

void Beliefs::SetClaims(EntityId target, std::span<const Claim> claims) {
  Assign(claims_, ClaimsOn(target).list, claims);
  ClaimsOn(target).Sum();
}

void Beliefs::Grow(Side side, EntityId size) {
  pages_[side].Grow(size / store::kStandingsInAPage + 1);
  side == kSource ? candidates_.Grow(size) : claims_.Grow(size);
}

void Beliefs::Flush(store::Transaction& transaction) {
  for (const EntityId source : dirty_candidates_.Take()) {
    transaction.PutItems(store::CandidatesKey(pair_, source), CandidatesOf(source));
  }
  for (const Side side : kSides) {
    for (const std::uint32_t page : dirty_pages_[side].Take()) {
      transaction.Put(store::StandingsKey(pair_, side, page),
                      store::EncodeItems<Standing>(Page(side, page * store::kStandingsInAPage)));
    }
  }
  for (const EntityId target : dirty_claims_.Take()) {
    transaction.PutItems(store::ClaimsKey(pair_, target), ClaimsOn(target).list);
  }
}

void Beliefs::Clear() {
  for (auto& pages : pages_) pages.Clear();
  candidates_.Clear();
  claims_.Clear();
}

std::size_t Beliefs::bytes() const {
  return pages_[kSource].bytes() + pages_[kTarget].bytes() + candidates_.bytes() + claims_.bytes();
}

}  // namespace hydrastore::align
