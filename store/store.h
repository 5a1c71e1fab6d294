#pragma once

#include <absl/functional/function_ref.h>

#include <filesystem>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "hydrastore/access.h"
#include "store/hosting.h"
#include "store/items.h"
#include "store/key.h"

namespace hydrastore {
struct FamilySize;
}

namespace hydrastore::store {

class Folder;
class TokenJournal;
struct Moment;
struct Rocks;

// Reads the store. Any thread may use a View, while its Store is open.
class View {
 public:
  // Returns false if there is no such key.
  bool Get(const Key& key, std::string& record) const;

  // Visits the records whose keys start with `prefix`, in order from `from`, until told to stop.
  using Visitor = absl::FunctionRef<bool(std::string_view key, const std::string& record)>;
  void Scan(const Key& prefix, const Key& from, Visitor visit) const;

  // The list of one record; empty if there is none.
  template <typename Item>
  [[nodiscard]] std::vector<Item> GetItems(const Key& key) const {
    thread_local std::string record;
    std::vector<Item> items;
    if (Get(key, record)) DecodeItems(record, items);
    return items;
  }

  // A commit that the view has seen: for a snapshot, the last. They count from the opening.
  [[nodiscard]] std::uint64_t commit() const;
  [[nodiscard]] const TokenJournal& journal() const;

 private:
  friend class Store;
  View(const Rocks& rocks, std::shared_ptr<const Moment> moment, bool cached);
  bool Read(const Key& key, std::string& record) const;

  const Rocks* rocks_;
  std::shared_ptr<const Moment> moment_;
  bool cached_;
};

// The column families that a reader opens. A writer has them all.
enum class Scope : bool { kPublished, kEverything };

class Store {
 public:
  Store(const std::filesystem::path& folder, Access access, Scope scope = Scope::kPublished,
        Hosting hosting = {});
  ~Store();

  [[nodiscard]] const Folder& folder() const;
  [[nodiscard]] std::vector<FamilySize> Sizes() const;
  [[nodiscard]] std::uint64_t cached_bytes() const;
  [[nodiscard]] const Hosting& hosting() const;
  void RequireWritable() const;

  [[nodiscard]] View Latest() const;    // Each read sees the last commit.
  [[nodiscard]] View Snapshot() const;  // Each read sees the same one.
  [[nodiscard]] View Cached() const;    // The same, for look-ups in the published column family.

  // Whoever commits holds this from before reading the catalog.
  [[nodiscard]] std::unique_lock<std::mutex> LockForWriting();

  // Whether a writer has committed anything since this reader was opened.
  [[nodiscard]] bool IsBehind() const;

 private:
  friend class Transaction;
  std::unique_ptr<Rocks> rocks_;
};

}  // namespace hydrastore::store
