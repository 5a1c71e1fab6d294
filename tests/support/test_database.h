#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "hydrastore/database.h"
#include "tests/support/temp_dir.h"
#include "tools/cli/or_throw.h"

namespace hydrastore::test {

using cli::OrThrow;

struct Row {
  auto operator<=>(const Row&) const = default;

  std::string head;
  std::string relation;
  std::string tail;
  std::string start{};
  std::string end{};
  TailKind kind = TailKind::kEntity;
};
using Rows = std::vector<Row>;
using Names = std::vector<std::pair<std::string, std::string>>;
using Links = std::map<std::string, std::string>;
using Ranking = std::vector<std::tuple<std::string, std::string, double, bool>>;

inline constexpr WriteOptions kNow{.durable = false};
inline constexpr WriteOptions kLater{.align = false, .durable = false};

Write MakeWrite(std::span<const Row> rows, const Names& names = {},
                std::span<const Row> retracted = {});

// One graph's links to "target": as they are exported, and as the change feed adds up. Replay
// throws if the feed links what is linked, or unlinks what is not.
using LinkSet = std::set<std::pair<std::string, std::string>>;
LinkSet AcceptedIn(const Database& database, const std::string& graph = "source");
LinkSet Replay(const Database& database, const std::string& graph = "source");

// A Database in a folder of its own. Any error throws, which fails the test.
class TestDatabase {
 public:
  explicit TestDatabase(Options options = {}) { Reopen(std::move(options)); }

  Database& operator*() { return *database_; }
  Database* operator->() { return &*database_; }
  [[nodiscard]] const std::filesystem::path& path() const { return folder_.path(); }
  void Close() { database_.reset(); }
  void Reopen(Options options = {});

  WriteReport Add(const std::string& graph, const Rows& rows, const Names& names = {},
                  WriteOptions options = kNow);
  // Between the graphs "source" and "target".
  void Judge(const Links& links, Verdict verdict = Verdict::kSame, WriteOptions options = kNow);

  Links Accepted(const std::string& source = "source", const std::string& target = "target");
  Ranking Ranked(const std::string& source = "source", const std::string& target = "target");

 private:
  TempDir folder_;
  std::optional<Database> database_;
};

}  // namespace hydrastore::test
