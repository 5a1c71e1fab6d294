#include "store/entity_writer.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <string_view>
#include <utility>

#include "store/name_vectors.h"
#include "store/names.h"
#include "store/paged_set.h"

namespace hydrastore::store {
namespace {

using Note = EntityWriter::Note;
using Step = EntityWriter::Step;

// Each further alias is kept, but neither indexed nor compared.
constexpr std::size_t kMaxFoldedNames = 64;

std::span<const Note> Of(std::span<const Note> notes, Step step) {
  return std::ranges::equal_range(notes, step, {}, &Note::step);
}

std::vector<std::string> FoldedNames(const Entity& entity) {
  std::vector<std::string> folded;
  if (!entity.described) return folded;
  const auto add = [&](std::string_view name) {
    if (name.empty() || folded.size() == kMaxFoldedNames) return;
    if (std::string text = FoldName(name); !text.empty()) folded.push_back(std::move(text));
  };
  // Exports often fill a missing label with the ID, which is then no more a name than before.
  for (const std::string& name : entity.names) add(name == entity.id ? NameInId(name) : name);
  if (entity.names.empty()) add(IsLiteral(entity.id) ? entity.id.substr(1) : NameInId(entity.id));
  std::ranges::sort(folded);
  folded.erase(std::unique(folded.begin(), folded.end()), folded.end());
  return folded;
}

}  // namespace

std::vector<EntityId> EntityWriter::Write(bool vectors_follow_names) {
  std::ranges::stable_sort(notes_, {},
                           [](const Note& note) { return std::pair(note.entity, note.step); });
  std::vector<EntityId> changed;
  for (auto first = notes_.begin(); first != notes_.end();) {
    const auto last = std::find_if(first, notes_.end(),
                                   [&](const Note& note) { return note.entity != first->entity; });
    if (Rewrite(first->entity, {first, last}, vectors_follow_names))
      changed.push_back(first->entity);
    first = last;
  }
  return changed;
}

bool EntityWriter::Rewrite(EntityId number, std::span<const Note> notes,
                           bool vectors_follow_names) {
  const bool is_new = notes.front().step == Step::kCreate;
  Entity entity = is_new ? Entity{*notes.front().text} : ReadEntity(view_, graph_, number);
  const bool renamed = EditNames(entity, notes);
  const bool is_stale =
      vectors_follow_names && (renamed || (entity.names.empty() && !HasFacts(number, notes)));
  const bool revectored = EditVector(number, entity, notes, is_stale);
  const bool was_described = std::exchange(
      entity.described, !entity.names.empty() || entity.has_name_vector || HasFacts(number, notes));
  if (entity.described && !Of(notes, Step::kLostAllFacts).empty()) ++report_.entities_left_bare;
  if (!is_new && !renamed && !revectored && entity.described == was_described) return false;

  if (entity.described != was_described && !IsLiteral(entity.id)) {
    ++(was_described ? report_.entities_removed : report_.entities_added);
    was_described ? --info_.entities : ++info_.entities;
  }
  for (const std::string& name : entity.folded_names) AddNameTokens(name, tokens_);
  postings_.Count(number, -1, tokens_);
  entity.folded_names = FoldedNames(entity);
  for (const std::string& name : entity.folded_names) AddNameTokens(name, tokens_);
  postings_.Count(number, 1, tokens_);
  WriteEntity(transaction_, graph_, number, entity);
  return true;
}

// A name that is both taken and given keeps its place.
bool EntityWriter::EditNames(Entity& entity, std::span<const Note> notes) {
  names_before_ += entity.names.size();
  if (notes.back().step < Step::kClearNames) return false;
  const auto texts = [&](Step step) {
    absl::flat_hash_set<std::string_view> set;
    for (const Note& note : Of(notes, step)) set.insert(*note.text);
    return set;
  };
  auto given = texts(Step::kAddName);
  auto taken = texts(Step::kRetractName);
  const bool clears = !Of(notes, Step::kClearNames).empty();
  const std::size_t removed = std::erase_if(entity.names, [&](const std::string& name) {
    const bool is_taken = taken.erase(name) > 0;
    return given.erase(name) == 0 && (is_taken || clears);
  });
  const std::size_t added = given.size();
  for (const Note& note : Of(notes, Step::kAddName)) {
    if (given.erase(*note.text) > 0) entity.names.push_back(*note.text);
  }
  report_.names_added += added;
  report_.names_removed += removed;
  report_.not_found += taken.size();
  return added + removed > 0;
}

bool EntityWriter::EditVector(EntityId number, Entity& entity, std::span<const Note> notes,
                              bool is_stale) {
  const std::vector<float>* given = notes.back().vector;
  const bool clears = is_stale || !Of(notes, Step::kClearVector).empty();
  if (given == nullptr && (!entity.has_name_vector || !clears)) return false;
  if (given != nullptr && entity.has_name_vector &&
      *given == ReadNameVector(view_, graph_, number)) {
    return false;
  }
  WriteNameVector(transaction_, graph_, number,
                  given != nullptr ? *given : std::span<const float>());
  info_.name_vectors -= std::exchange(entity.has_name_vector, given != nullptr) ? 1 : 0;
  info_.name_vectors += given != nullptr ? 1 : 0;
  ++info_.name_vector_writes;
  ++(given != nullptr ? report_.name_vectors_set : report_.name_vectors_removed);
  return true;
}

bool EntityWriter::HasFacts(EntityId number, std::span<const Note> notes) const {
  if (!Of(notes, Step::kGainedFacts).empty()) return true;
  if (!Of(notes, Step::kLostAllFacts).empty() || notes.front().step == Step::kCreate) return false;
  std::vector<Edge> page;
  return ReadLastPage(view_, EdgesKey(graph_, number), page) > 0;
}

}  // namespace hydrastore::store
