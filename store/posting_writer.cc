#include "store/posting_writer.h"

#include <optional>
#include <utility>

#include "store/paged_set.h"

namespace hydrastore::store {

void PostingWriter::Count(EntityId entity, std::int32_t sign, std::vector<Token>& tokens) {
  CountTokens(tokens, [&](Token token, std::int32_t count) {
    changes_.Push({token, {entity, sign * count}});
  });
  tokens.clear();
}

void PostingWriter::Write(const View& view, Transaction& transaction, GraphId graph,
                          bool is_new) && {
  SetWriter<Posting> set(view, transaction);
  std::optional<Token> open;
  std::move(changes_).Drain([&](const TokenChange& change) {
    if (change.token != open) {
      if (open) set.Close();
      open = change.token;
      set.Open(PostingsKey(graph, change.token), is_new);
    }
    set.Replace(change.posting, [&](const Posting* present) -> std::optional<Posting> {
      const std::int32_t count = change.posting.count + (present ? present->count : 0);
      if (count == 0) return std::nullopt;
      return Posting{change.posting.entity, count};
    });
  });
  if (open) set.Close();
}

}  // namespace hydrastore::store
