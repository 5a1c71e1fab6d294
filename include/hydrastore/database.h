#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "hydrastore/alignment.h"
#include "hydrastore/explanation.h"
#include "hydrastore/inspection.h"
#include "hydrastore/result.h"
#include "hydrastore/write.h"

namespace hydrastore {

enum class Access : std::uint8_t {
  kCreate,  // Read and write; makes the store where the folder is missing or empty.
  kWrite,   // Read and write a store that exists.
  kRead,    // Read the store as it stands at Open, also while another process writes it.
};

struct Options {
  Access access = Access::kCreate;
  unsigned threads = 0;                             // 0 is one for each core.
  std::size_t cache_bytes = std::size_t{1} << 30U;  // What the engine may keep in memory.
  // Called on the thread that aligns. It must not write to the Database.
  std::function<void(const Progress&)> on_progress{};
};

struct WriteOptions {
  bool align = true;    // Return once the answers are current. If false, Align does it later.
  bool durable = true;  // Survive a power cut. If false, the write survives only a crash.
};

// Named graphs, and the alignment of each against the first, the reference.
//
// Any thread may call any method. Writes and alignment take turns; queries run beside them, never
// wait for them, and see only answers that have settled.
class Database {
 public:
  static Result<Database> Open(const std::filesystem::path& folder, Options options = {});

  Database(Database&&) noexcept;
  Database& operator=(Database&&) noexcept;
  ~Database();

  // Commits `write` to `graph`, which is made if it is new. If the alignment then fails, the
  // write stands and its work stays queued; applying it again is harmless.
  Result<WriteReport> Apply(std::string_view graph, Write write, WriteOptions options = {});

  // Commits judgements on pairs of entities, which need not have facts yet. Both graphs must
  // exist, and one of them, in either place, must be the reference.
  Result<> Judge(std::string_view source_graph, std::string_view target_graph,
                 std::span<const Judgement> judgements, WriteOptions options = {});

  // Does the queued work, and publishes the answers. Small writes leave their searches of the bank
  // for this, or until many are waiting.
  Result<AlignReport> Align();

  // Derives the whole alignment afresh from the facts, names and judgements. The store keeps
  // to these stages until the next Rebuild.
  Result<AlignReport> Rebuild(Stages stages = {});

  // An entity's accepted links into every other graph or, if `top` is above 0, its best `top`
  // candidates in each, accepted or not. An unknown ID is kNoSuchEntity.
  [[nodiscard]] Result<Alignment> Get(std::string_view graph, std::string_view id,
                                      std::size_t top = 0) const;

  // Visits every entity of `source_graph`, in the byte order of their IDs, with its matches in
  // `target_graph`, all from one moment. `top` is as for Get. An exception from `visit` ends the
  // export with an Error.
  Result<> Export(std::string_view source_graph, std::string_view target_graph, std::size_t top,
                  const std::function<void(const Alignment&)>& visit) const;

  [[nodiscard]] Result<Status> GetStatus() const;

  // Why an entity is, or is not, `other_id` or, if that is empty, its best candidate: once for each
  // other graph that has the ID. A pair of two later graphs is explained by its two legs to the
  // reference. With Access::kRead, this and Inspect see the store as it stands at the call.
  [[nodiscard]] Result<std::vector<Explanation>> Explain(std::string_view graph,
                                                         std::string_view id,
                                                         std::string_view other_id = {}) const;

  // What the stages hold of an entity, once for each graph that its own is aligned with.
  [[nodiscard]] Result<std::vector<EntityInspection>> Inspect(std::string_view graph,
                                                              std::string_view id) const;

  // What was learnt of the relations, and the size of each column family.
  [[nodiscard]] Result<StoreInspection> Inspect() const;

 private:
  struct State;
  explicit Database(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace hydrastore
