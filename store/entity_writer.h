#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "hydrastore/write.h"
#include "store/catalog.h"
#include "store/directory.h"
#include "store/posting_writer.h"

namespace hydrastore::store {

// Gathers what a write does to a graph's entities, and rewrites their records, name vectors and
// name postings. An entity that is left with nothing keeps its record, no longer described.
class EntityWriter {
 public:
  // In the order that they are applied.
  enum class Step : std::uint8_t {
    kCreate,  // `text` is its ID.
    kGainedFacts,
    kLostAllFacts,
    kClearNames,
    kClearVector,
    kRetractName,
    kAddName,
    kSetVector,
  };
  // What it points to must last until Write.
  struct Note {
    EntityId entity;
    Step step;
    const std::string* text = nullptr;
    const std::vector<float>* vector = nullptr;
  };

  EntityWriter(const View& view, Transaction& transaction, GraphInfo& info, GraphId graph,
               PostingWriter& postings, WriteReport& report)
      : view_(view),
        transaction_(transaction),
        info_(info),
        graph_(graph),
        postings_(postings),
        report_(report) {}

  void Add(const Note& note) { notes_.push_back(note); }

  // Call once. Returns the entities that changed. A vector that a model made of a name goes with
  // that name.
  std::vector<EntityId> Write(bool vectors_follow_names);

  // How many names the noted entities had before.
  [[nodiscard]] std::uint64_t names_before() const { return names_before_; }

 private:
  bool Rewrite(EntityId number, std::span<const Note> notes, bool vectors_follow_names);
  bool EditNames(Entity& entity, std::span<const Note> notes);
  bool EditVector(EntityId number, Entity& entity, std::span<const Note> notes, bool is_stale);
  [[nodiscard]] bool HasFacts(EntityId number, std::span<const Note> notes) const;

  const View& view_;
  Transaction& transaction_;
  GraphInfo& info_;
  GraphId graph_;
  PostingWriter& postings_;
  WriteReport& report_;
  std::vector<Note> notes_;
  std::vector<Token> tokens_;
  std::uint64_t names_before_ = 0;
};

}  // namespace hydrastore::store
