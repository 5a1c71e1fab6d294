#include "align/memory/beliefs.h"

#include <algorithm>

namespace hydrastore::align {

void DecodeRecord(const std::string& record, Claims& claims) {
  DecodeRecord(record, claims.list);
  claims.Sum();
}

void DecodeRecord(const std::string& record, StandingsPage& page) {
  std::vector<Standing> stored;
  DecodeRecord(record, stored);
  std::copy_n(stored.begin(), std::min(stored.size(), page.size()), page.begin());
}

Beliefs::Beliefs(const store::View& view, GraphPair pair)
    : pages_{{{view, store::StandingsKey(pair, kSource)},
              {view, store::StandingsKey(pair, kTarget)}}},
      candidates_(view, store::CandidatesKey(pair)),
      claims_(view, store::ClaimsKey(pair)) {}

void Beliefs::SetCandidates(EntityId source, std::span<const Candidate> candidates) {
  candidates_.Resize(source,
                     [&](auto& list) { list.assign(candidates.begin(), candidates.end()); });
}

void Beliefs::SetClaims(EntityId target, std::span<const Claim> claims) {
  claims_.Resize(target, [&](Claims& stored) {
    stored.list.assign(claims.begin(), claims.end());
    stored.Sum();
  });
}

void Beliefs::Grow(Side side, EntityId size) {
  pages_[side].Grow(size / store::kStandingsInAPage + 1);
  side == kSource ? candidates_.Grow(size) : claims_.Grow(size);
}

void Beliefs::Flush(store::Transaction& transaction) {
  candidates_.Flush(transaction);
  for (auto& pages : pages_) pages.Flush(transaction);
  claims_.Flush(transaction);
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
