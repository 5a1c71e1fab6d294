#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "hydrastore/alignment.h"
#include "hydrastore/audit.h"
#include "hydrastore/change.h"
#include "hydrastore/explanation.h"
#include "hydrastore/export.h"
#include "hydrastore/facts.h"
#include "hydrastore/inspection.h"
#include "hydrastore/judgement.h"
#include "hydrastore/options.h"
#include "hydrastore/result.h"
#include "hydrastore/settings.h"
#include "hydrastore/write.h"

namespace hydrastore {

// Named graphs, and the alignment of each against the first, the reference.
//
// Any thread may call any method. Writes take turns with each other, but do not wait for alignment
// unless asked to. Queries wait for neither, and see whole commits and answers that have settled.
// An exception from a `visit` ends its call with an Error.
class HYDRASTORE_API Database {
 public:
  static Result<Database> Open(const std::filesystem::path& folder, Options options = {});

  Database(Database&&) noexcept;
  Database& operator=(Database&&) noexcept;
  ~Database();  // Cuts short any work in the background, which stays queued.

  // Commits `write` to `graph`, which is made if it is new. If the alignment then fails, the
  // write stands and its work stays queued; applying it again is harmless.
  Result<WriteReport> Apply(std::string_view graph, Write write, WriteOptions options = {});

  // Removes all of a graph's entities, and the graph. The reference stays, empty.
  Result<WriteReport> RemoveGraph(std::string_view graph, WriteOptions options = {});

  // Commits judgements, in order, on entities that need not have facts yet. Both graphs must
  // exist, and one of them, in either place, must be the reference.
  Result<JudgeReport> Judge(std::string_view source_graph, std::string_view target_graph,
                            std::span<const Judgement> judgements, WriteOptions options = {});

  // Commits settings for a graph's links to the reference. Those of the reference itself go to
  // every graph, and to each that is made later.
  Result<WriteReport> Configure(std::string_view graph, SettingsChange change,
                                WriteOptions options = {});

  // The offset of the last write that came with a Token of this log, if any did.
  [[nodiscard]] Result<std::optional<std::uint64_t>> LastOffset(std::string_view log) const;

  // A request to `stop` ends the next three with kCancelled, and leaves their work queued.

  // Returns once the answers reflect the write of this number and all before it. If no other thread
  // is aligning, this one does.
  Result<> WaitFor(std::uint64_t write, std::stop_token stop = {});

  // Does the queued work, and publishes the answers. Small writes leave their searches of the bank
  // for this, or until many are waiting. It also asks the models of Options::models.
  Result<AlignReport> Align(std::stop_token stop = {});

  // Derives the whole alignment afresh from the facts, names and judgements. The store keeps to
  // these stages until the next Rebuild.
  Result<AlignReport> Rebuild(Stages stages = {}, std::stop_token stop = {});

  // An entity's accepted links into every other graph or, if `top` is above 0, its best `top`
  // candidates in each, accepted or not. An unknown ID is kNoSuchEntity.
  [[nodiscard]] Result<Alignment> Get(std::string_view graph, std::string_view id,
                                      std::size_t top = 0) const;

  // Visits every entity of `source_graph`, in the byte order of their IDs, with its matches in
  // `target_graph`, all from one moment. `top` is as for Get. Returns the seq of the last change
  // that those reflect.
  Result<std::uint64_t> Export(std::string_view source_graph, std::string_view target_graph,
                               std::size_t top,
                               const std::function<void(const Alignment&)>& visit) const;

  // Visits the changes after `since`, in order, and returns the seq to go on from. From 0, they add
  // up to the accepted links.
  Result<std::uint64_t> Changes(std::uint64_t since,
                                const std::function<void(const LinkChange&)>& visit) const;

  // Drops the changes up to this seq. Asking for them is an error from then on.
  Result<> TrimChanges(std::uint64_t through);

  [[nodiscard]] Result<Status> GetStatus() const;

  // Lets a reader or a guest see what has been committed since. Cheap if that is nothing.
  Result<> Refresh();

  // The calls below see the store as it stands at the call, also for a reader.

  // Visits a graph's facts, in the byte order of their heads' IDs.
  Result<> Facts(std::string_view graph, const FactQuery& query,
                 const std::function<void(const StoredFact&)>& visit) const;

  // Visits what all graphs say of an entity, or of a graph's entities, merged through the accepted
  // links. For the reference as a whole, that is every fact of the store.
  Result<> FusedFacts(std::string_view graph, const FactQuery& query,
                      const std::function<void(const FusedFact&)>& visit) const;

  // Why an entity is, or is not, `other_id` or, if that is empty, its best candidate: once for each
  // other graph that has the ID. A pair of two later graphs is explained by its two legs to the
  // reference.
  [[nodiscard]] Result<std::vector<Explanation>> Explain(std::string_view graph,
                                                         std::string_view id,
                                                         std::string_view other_id = {}) const;

  // The next four take the reference, in either place, and one other graph.

  // Visits the entities of `source_graph` that have no accepted link, in the order of their IDs.
  Result<> ListUnmatched(std::string_view source_graph, std::string_view target_graph,
                         const std::function<void(const Unmatched&)>& visit) const;

  // Visits the judgements that stand, in the order of their IDs.
  Result<> ListJudgements(std::string_view source_graph, std::string_view target_graph,
                          const std::function<void(const StoredJudgement&)>& visit) const;

  // The pairs most worth a person's time, the best first. Their target is always the reference's.
  [[nodiscard]] Result<std::vector<Question>> Review(std::string_view source_graph,
                                                     std::string_view target_graph,
                                                     ReviewOptions options = {}) const;

  [[nodiscard]] Result<Prospects> Assess(std::string_view source_graph,
                                         std::string_view target_graph) const;

  // What the stages hold of an entity, once for each graph that its own is aligned with.
  [[nodiscard]] Result<std::vector<EntityInspection>> Inspect(std::string_view graph,
                                                              std::string_view id) const;

  // What was learnt of the relations, and the size of each column family.
  [[nodiscard]] Result<StoreInspection> Inspect() const;

  // Reads every record, and checks the indexes against the facts and the derived records against
  // each other. Returns what is wrong, for a person: nothing, if the store is sound.
  [[nodiscard]] Result<std::vector<std::string>> Verify() const;

  // Copies the store, as of one moment, to a folder that is missing or empty. The copy is a store.
  Result<> Backup(const std::filesystem::path& folder) const;

 private:
  class State;
  explicit Database(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace hydrastore
