#include "store/judgements.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "store/directory.h"
#include "store/graph_writer.h"
#include "store/paged_set.h"
#include "store/queue.h"

namespace hydrastore::store {
namespace {

struct NumberedRuling {
  std::array<EntityId, 2> entities;  // By Side.
  Ruling ruling;
};

Key JudgementsKey(GraphPair pair, Side side, EntityId entity) {
  return Key(Family::kJudgements, pair, side, entity);
}

std::vector<NumberedRuling> NumberRulings(const View& view, Transaction& transaction,
                                          Catalog& catalog, GraphPair pair,
                                          std::span<const RuledPair> rulings) {
  std::array<Draft, 2> drafts;
  std::vector<NumberedRuling> numbered;
  for (const auto& [source, target, ruling] : rulings) {
    // Forgetting makes no entities, but it may undo a ruling of this very call.
    const auto exists = [&](Side side, std::string_view id) {
      return drafts[side].ids.Contains(id) || FindEntity(view, pair[side], id);
    };
    if (ruling == Ruling::kNone && !(exists(kSource, source) && exists(kTarget, target))) continue;
    numbered.push_back(
        {{drafts[kSource].ids.Intern(source), drafts[kTarget].ids.Intern(target)}, ruling});
  }
  for (const Side side : kSides) {
    drafts[side].describes = false;
    GraphWriter writer(view, transaction, catalog, pair[side]);
    writer.Write(std::move(drafts[side]));
    for (NumberedRuling& each : numbered) each.entities[side] = writer.number(each.entities[side]);
  }
  return numbered;
}

}  // namespace

void WriteJudgements(const View& view, Transaction& transaction, Catalog& catalog, GraphPair pair,
                     std::span<const RuledPair> rulings) {
  std::vector<NumberedRuling> numbered = NumberRulings(view, transaction, catalog, pair, rulings);
  std::vector<Change> changes;
  SetWriter<Judged> set(view, transaction);
  for (const Side side : kSides) {
    std::ranges::stable_sort(numbered, {}, [side](const NumberedRuling& each) {
      return std::pair(each.entities[side], each.entities[Other(side)]);
    });
    for (auto next = numbered.begin(); next != numbered.end();) {
      const EntityId entity = next->entities[side];
      set.Open(JudgementsKey(pair, side, entity));
      for (; next != numbered.end() && next->entities[side] == entity; ++next) {
        const Judged judged{next->entities[Other(side)], next->ruling};
        set.Replace(judged, [&](const Judged* /*present*/) {
          return judged.ruling == Ruling::kNone ? std::nullopt : std::optional(judged);
        });
      }
      set.Close();
      changes.push_back({entity, side, Change::kInFull});
    }
  }
  Enqueue(transaction, catalog, pair, kChanges, changes);
}

std::vector<Judged> ReadJudgements(const View& view, GraphPair pair, Side side, EntityId entity) {
  return ReadSet<Judged>(view, JudgementsKey(pair, side, entity));
}

}  // namespace hydrastore::store
