#include "store/items.h"

#include "store/flat.h"

namespace hydrastore::store {

template <typename Item>
struct ListOf;

template <typename Item>
std::string EncodeItems(std::span<const Item> items, std::uint64_t total) {
  auto& builder = Builder();
  const auto stored = CopyIn<typename ListOf<Item>::Stored>(builder, items);
  typename ListOf<Item>::Table::Builder list(builder);
  list.add_total(total);
  list.add_items(stored);
  return Finish(builder, list.Finish());
}

template <typename Item>
std::uint64_t DecodeItems(const std::string& record, std::vector<Item>& items) {
  const auto& list = Verified<typename ListOf<Item>::Table>(record);
  CopyOut(*list.items(), items);
  return list.total();
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define HYDRASTORE_LIST(Item, List)                                       \
  template <>                                                             \
  struct ListOf<Item> {                                                   \
    using Stored = fb::Item;                                              \
    using Table = fb::List;                                               \
  };                                                                      \
  template std::string EncodeItems(std::span<const Item>, std::uint64_t); \
  template std::uint64_t DecodeItems(const std::string&, std::vector<Item>&)
// NOLINTEND(bugprone-macro-parentheses)

HYDRASTORE_LIST(Edge, Edges);
HYDRASTORE_LIST(Posting, Postings);
HYDRASTORE_LIST(Judged, Judgements);
HYDRASTORE_LIST(Change, Changes);
HYDRASTORE_LIST(Event, Events);
HYDRASTORE_LIST(Standing, Standings);
HYDRASTORE_LIST(Candidate, Candidates);
HYDRASTORE_LIST(Claim, Claims);
HYDRASTORE_LIST(Answer, Answers);

}  // namespace hydrastore::store
