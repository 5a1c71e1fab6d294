#include "store/judgements.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "store/directory.h"
#include "store/flat.h"
#include "store/graph_writer.h"
#include "store/paged_set.h"
#include "store/queue.h"

namespace hydrastore::store {
namespace {

using Ends = std::array<EntityId, 2>;  // By Side. One is kNoEntity for "no counterpart".

Key AuthorKey(std::uint64_t author) { return Key(Family::kFacts, 'a', author); }

Ends EndsOf(Side side, EntityId entity, EntityId other) {
  return side == kSource ? Ends{entity, other} : Ends{other, entity};
}

// The judgements of a pair of graphs, with the changes that are yet to be written.
class Book {
 public:
  Book(const View& view, GraphPair pair) : view_(view), pair_(pair) {}

  const std::map<EntityId, Judged>& Of(Side side, EntityId entity) {
    return Load(side, entity).now;
  }

  std::optional<Judged> Find(Ends ends) {
    const Side side = ends[kSource] == kNoEntity ? kTarget : kSource;
    const auto& judged = Of(side, ends[side]);
    const auto found = judged.find(ends[Other(side)]);
    return found == judged.end() ? std::nullopt : std::optional(found->second);
  }

  // Ruling::kNone drops it.
  void Set(Ends ends, Judged judged) {
    for (const Side side : kSides) {
      if (ends[side] == kNoEntity) continue;
      Page& page = Load(side, ends[side]);
      judged.other = ends[Other(side)];
      const auto old = page.now.find(judged.other);
      page.rulings_changed |=
          judged.ruling != (old == page.now.end() ? Ruling::kNone : old->second.ruling);
      if (side == kSource) {
        if (old != page.now.end()) CountSampled(old->second, -1);
        CountSampled(judged, 1);
      }
      page.changed.push_back(judged.other);
      judged.ruling == Ruling::kNone ? void(page.now.erase(judged.other))
                                     : void(page.now[judged.other] = judged);
    }
  }

  void Write(Transaction& transaction, Catalog& catalog) {
    std::vector<Change> changes;
    SetWriter<Judged> set(view_, transaction);
    for (auto& [owner, page] : pages_) {
      if (page.changed.empty()) continue;
      set.Open(JudgementsKey(pair_, owner.first).With(owner.second), page.was_empty);
      std::ranges::sort(page.changed);
      for (const EntityId other : page.changed) {
        set.Replace({.other = other}, [&, &now = page.now](const Judged* /*present*/) {
          return now.contains(other) ? std::optional(now.at(other)) : std::nullopt;
        });
      }
      set.Close();
      if (page.rulings_changed) changes.push_back({.entity = owner.second, .side = owner.first});
      catalog.graphs[pair_.source].has_loners |= page.now.contains(kNoEntity);
    }
    Enqueue(transaction, catalog, pair_, kChanges, changes);
    catalog.graphs[pair_.source].sampled_right += sampled_right_;
    catalog.graphs[pair_.source].sampled_wrong += sampled_wrong_;
  }

 private:
  struct Page {
    std::map<EntityId, Judged> now;
    std::vector<EntityId> changed;
    bool was_empty = true;
    bool rulings_changed = false;
  };

  void CountSampled(const Judged& judged, int change) {
    if (judged.basis != Basis::kSample) return;
    (judged.ruling == Ruling::kSame ? sampled_right_ : sampled_wrong_) += change;
  }

  Page& Load(Side side, EntityId entity) {
    const auto [found, is_new] = pages_.try_emplace({side, entity});
    if (!is_new) return found->second;
    for (const Judged& judged : ReadJudgements(view_, pair_, side, entity)) {
      found->second.now.emplace(judged.other, judged);
      found->second.was_empty = false;
    }
    return found->second;
  }

  const View& view_;
  GraphPair pair_;
  std::map<std::pair<Side, EntityId>, Page> pages_;
  std::int64_t sampled_right_ = 0;
  std::int64_t sampled_wrong_ = 0;
};

// The ends of each judgement. Forgetting numbers no entities, so that of an unknown one has none.
std::vector<std::optional<Ends>> NumberEnds(const View& view, Transaction& transaction,
                                            Catalog& catalog, GraphPair pair,
                                            std::span<const StoredJudgement> judgements) {
  std::array<Edit, 2> edits;
  std::vector<std::optional<Ends>> all;
  for (const StoredJudgement& judgement : judgements) {
    const std::array<std::string_view, 2> ids = {judgement.source, judgement.target};
    const auto is_known = [&](Side side) {
      return ids[side].empty() || edits[side].added.ids.Contains(ids[side]) ||
             FindEntity(view, pair[side], ids[side]);
    };
    const auto intern = [&](Side side) {
      return ids[side].empty() ? kNoEntity : edits[side].added.ids.Intern(ids[side]);
    };
    const bool is_void =
        judgement.verdict == Verdict::kForget && !std::ranges::all_of(kSides, is_known);
    all.push_back(is_void ? std::nullopt : std::optional(Ends{intern(kSource), intern(kTarget)}));
  }
  for (const Side side : kSides) {
    GraphWriter writer(view, transaction, catalog, pair[side]);
    writer.Write(std::move(edits[side]));
    for (std::optional<Ends>& ends : all) {
      if (ends && (*ends)[side] != kNoEntity) (*ends)[side] = writer.number((*ends)[side]);
    }
  }
  return all;
}

// The other judgements that a new one contradicts.
std::vector<Ends> Contradicted(Book& book, Ends ends, Ruling ruling) {
  std::vector<Ends> contradicted;
  for (const Side side : kSides) {
    if (ends[side] == kNoEntity) continue;
    const auto& earlier = book.Of(side, ends[side]);
    if (ruling == Ruling::kSame && earlier.contains(kNoEntity)) {
      contradicted.push_back(EndsOf(side, ends[side], kNoEntity));
    }
    if (ruling != Ruling::kAlone) continue;
    for (const auto& [other, judged] : earlier) {
      if (judged.ruling == Ruling::kSame) contradicted.push_back(EndsOf(side, ends[side], other));
    }
  }
  return contradicted;
}

// By Verdict.
constexpr std::array kRulings = {Ruling::kSame, Ruling::kDifferent, Ruling::kNone, Ruling::kAlone};

}  // namespace

JudgeReport WriteJudgements(const View& view, Transaction& transaction, Catalog& catalog,
                            GraphPair pair, std::span<const StoredJudgement> judgements) {
  const auto numbered = NumberEnds(view, transaction, catalog, pair, judgements);
  Book book(view, pair);
  JudgeReport report;
  absl::flat_hash_map<Ends, const StoredJudgement*> of_this_call;  // Not yet to be read back.
  const auto replace = [&](Ends ends, const Judged& earlier) {
    const Side side = ends[kSource] == kNoEntity ? kTarget : kSource;
    const auto recent = of_this_call.find(ends);
    report.replaced.push_back(recent != of_this_call.end()
                                  ? *recent->second
                                  : Recall(view, pair, side, ends[side], earlier));
    book.Set(ends, {});
  };
  std::map<std::uint64_t, std::string_view> authors;
  for (std::size_t at = 0; at < judgements.size(); ++at) {
    if (!numbered[at]) continue;
    const Ends ends = *numbered[at];
    const StoredJudgement& judgement = judgements[at];
    const Ruling ruling = kRulings.at(static_cast<std::size_t>(judgement.verdict));
    Basis basis = judgement.basis;
    if (const auto earlier = book.Find(ends)) {
      // A pair that was drawn stays in the sample, whatever is said of it later.
      basis = std::max(basis, earlier->basis);
      earlier->ruling == ruling ? void(++report.repeated) : replace(ends, *earlier);
    }
    if (ruling == Ruling::kNone) continue;
    for (const Ends other : Contradicted(book, ends, ruling)) replace(other, *book.Find(other));
    const std::uint64_t author = StableHash(judgement.author);
    authors.emplace(author, judgement.author);
    book.Set(ends, {.ruling = ruling, .basis = basis, .time = judgement.time, .author = author});
    of_this_call[ends] = &judgement;
  }
  book.Write(transaction, catalog);
  for (const auto& [author, name] : authors) {
    auto& builder = Builder();
    const auto text = builder.CreateString(name.data(), name.size());
    transaction.Put(AuthorKey(author), Finish(builder, fb::CreateAuthor(builder, text)));
  }
  return report;
}

std::uint64_t ForgetJudgements(const View& view, Transaction& transaction, Catalog& catalog,
                               GraphId graph, std::span<const EntityId> entities) {
  std::uint64_t forgotten = 0;
  const Side side = SideOf(graph);
  for (const GraphPair pair : catalog.PairsOf(graph)) {
    Book book(view, pair);
    for (const EntityId entity : entities) {
      for (const Judged& judged : ReadJudgements(view, pair, side, entity)) {
        book.Set(EndsOf(side, entity, judged.other), {});
        ++forgotten;
      }
    }
    book.Write(transaction, catalog);
  }
  return forgotten;
}

std::vector<Judged> ReadJudgements(const View& view, GraphPair pair, Side side, EntityId entity) {
  return ReadSet<Judged>(view, JudgementsKey(pair, side).With(entity));
}

bool IsJudged(const View& view, const Catalog& catalog, GraphId graph, EntityId entity) {
  return std::ranges::any_of(catalog.PairsOf(graph), [&](GraphPair pair) {
    return !ReadJudgements(view, pair, SideOf(graph), entity).empty();
  });
}

StoredJudgement Recall(const View& view, GraphPair pair, Side side, EntityId entity,
                       const Judged& judged) {
  const Ends ends = EndsOf(side, entity, judged.other);
  const auto id = [&](Side end) {
    return ends[end] == kNoEntity ? "" : ReadEntity(view, pair[end], ends[end]).id;
  };
  std::string record;
  return {
      id(kSource),
      id(kTarget),
      static_cast<Verdict>(std::ranges::find(kRulings, judged.ruling) - kRulings.begin()),
      view.Get(AuthorKey(judged.author), record) ? Verified<fb::Author>(record).name()->str() : "",
      judged.time,
      judged.basis};
}

}  // namespace hydrastore::store
