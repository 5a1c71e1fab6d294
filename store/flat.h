#pragma once

#include <bit>
#include <cstring>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "store/failure.h"
#include "store/records_generated.h"

// FlatBuffers helpers, for the store's .cc files alone.
namespace hydrastore::store {

static_assert(std::endian::native == std::endian::little, "lists are copied as they lie");

inline constexpr const char* kRecordIdentifier = "HYDR";

// This thread's builder, emptied.
inline flatbuffers::FlatBufferBuilder& Builder() {
  thread_local flatbuffers::FlatBufferBuilder builder;
  builder.Clear();
  return builder;
}

template <typename Table>
std::string Finish(flatbuffers::FlatBufferBuilder& builder, flatbuffers::Offset<Table> root) {
  builder.Finish(root, kRecordIdentifier);
  return {reinterpret_cast<const char*>(builder.GetBufferPointer()), builder.GetSize()};
}

// Takes a string, whose bytes are aligned, because RocksDB's own buffers are not.
template <typename Table>
const Table& Verified(const std::string& record) {
  flatbuffers::Verifier verifier(reinterpret_cast<const std::uint8_t*>(record.data()),
                                 record.size());
  if (!verifier.VerifyBuffer<Table>(kRecordIdentifier)) {
    throw Failure(ErrorCode::kDamaged, "the store holds a damaged record");
  }
  return *flatbuffers::GetRoot<Table>(record.data());
}

template <typename Item, typename Stored>
concept StoredAs = sizeof(Item) == sizeof(Stored) && std::is_trivially_copyable_v<Item>;

// Not CreateUninitializedVectorOfStructs: in FlatBuffers 2.0 that takes a struct's size for its
// alignment, and writes a broken buffer where the size is no power of two.
template <typename Stored, StoredAs<Stored> Item>
auto CopyIn(flatbuffers::FlatBufferBuilder& builder, std::span<const Item> items) {
  return builder.CreateVectorOfStructs(reinterpret_cast<const Stored*>(items.data()), items.size());
}

template <typename Stored, StoredAs<Stored> Item>
void CopyOut(const flatbuffers::Vector<const Stored*>& stored, std::vector<Item>& items) {
  if (stored.size() == 0) return;
  const std::size_t before = items.size();
  items.resize(before + stored.size());
  std::memcpy(static_cast<void*>(&items[before]), stored.Data(), stored.size() * sizeof(Item));
}

template <typename Number>
std::vector<Number> Numbers(const flatbuffers::Vector<Number>& stored) {
  return {stored.data(), stored.data() + stored.size()};
}

}  // namespace hydrastore::store
