#pragma once

#include <vector>

#include "store/spool.h"
#include "store/tokens.h"
#include "store/transaction.h"

namespace hydrastore::store {

// Gathers changes to a graph's time and name indexes, and merges them into the stored postings.
class PostingWriter {
 public:
  // Adds `sign` to the entity's count for each of the tokens, and empties the list.
  void Count(EntityId entity, std::int32_t sign, std::vector<Token>& tokens);

  // `is_new` spares the look-ups for a graph that has no postings yet.
  void Write(const View& view, Transaction& transaction, GraphId graph, bool is_new) &&;

 private:
  struct TokenChange {
    bool operator<(const TokenChange& other) const {
      return token != other.token ? token.bits() < other.token.bits()
                                  : posting.entity < other.posting.entity;
    }

    Token token;
    Posting posting;
  };

  Spool<TokenChange, Order::kSorted> changes_;
};

}  // namespace hydrastore::store
