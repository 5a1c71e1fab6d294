#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include "align/entity_set.h"
#include "align/memory/lazy_table.h"
#include "store/transaction.h"

namespace hydrastore::align {

// A write-back cache of the records under one prefix, by number. Threads may read at once, and
// change distinct values that were marked beforehand; all else is for one thread alone.
// `EncodeRecord` and `DecodeRecord` convert a value, and one that has no record is as it was made.
template <typename Value>
class StoredTable {
 public:
  StoredTable(const store::View& view, store::Key prefix)
      : view_(view), prefix_(std::move(prefix)) {}

  const Value& operator[](std::uint32_t number) const { return Get(number); }

  void Mark(std::uint32_t number) { dirty_.Insert(number); }   // Until the next Flush.
  Value& marked(std::uint32_t number) { return Get(number); }  // Must keep its size.

  // Calls `change(value)` for a marked value, which may change its size.
  template <typename Change>
  void Resize(std::uint32_t number, Change change) {
    Value& value = Get(number);
    const std::size_t before = HeapBytes(value);
    change(value);
    values_.Resized(before, HeapBytes(value));
  }

  // Without reading what was there.
  void Replace(std::uint32_t number, Value value) {
    Mark(number);
    values_.Replace(number, std::move(value));
  }

  // Returns whether that was a change. If not, nothing will be written.
  bool Update(std::uint32_t number, Value value) {
    if (value == Get(number)) return false;
    Replace(number, std::move(value));
    return true;
  }

  void Grow(std::size_t size) { values_.Grow(size); }

  void Flush(store::Transaction& transaction) {
    for (const std::uint32_t number : dirty_.Take()) {
      transaction.Put(prefix_.With(number), EncodeRecord(Get(number)));
    }
    transaction.Spill();
  }
  void Clear() { values_.Clear(); }  // Once what was flushed has been committed.
  [[nodiscard]] std::size_t bytes() const { return values_.bytes(); }

 private:
  Value& Get(std::uint32_t number) const {
    return values_.Get(number, [&] {
      thread_local std::string record;
      Value value;
      if (view_.Get(prefix_.With(number), record)) DecodeRecord(record, value);
      return value;
    });
  }

  const store::View& view_;
  store::Key prefix_;
  LazyTable<Value> values_;
  EntitySet dirty_;
};

}  // namespace hydrastore::align
