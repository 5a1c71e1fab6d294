#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "align/api/query/audit.h"
#include "align/api/query/pair_reader.h"
#include "align/evidence/weigher.h"
#include "align/retrieve/nominator.h"

namespace hydrastore::api {
namespace {

using store::Answer;
using store::EntityId;
using store::kNoEntity;
using store::kSource;
using store::kTarget;
using store::Side;
using Reason = Unmatched::Reason;

// Why the entities of one side of a pair are without a link.
class Reasons {
 public:
  Reasons(const store::View& view, const store::Catalog& catalog, store::GraphPair pair, Side side)
      : reader_(view, catalog, pair),
        side_(side),
        favourites_(reader_.world().entities.size(side)),
        nominator_(reader_.world(), align::Nominator::Given::kIncluded),
        weigher_(reader_.world()) {
    // The published answers go by confidence, in which a candidate that a rival holds is low.
    for (EntityId source = 0; source < reader_.world().entities.size(kSource); ++source) {
      for (const store::Candidate& candidate : reader_.world().beliefs.candidates(source)) {
        if (candidate.log_odds == align::kCertain) {
          any_given_ = true;
        } else {
          Consider({source, candidate.target}, candidate.log_odds);
        }
      }
    }
  }

  [[nodiscard]] const PairReader& reader() const { return reader_; }

  // kNoEntity if it has none.
  [[nodiscard]] EntityId Link(Side side, EntityId entity) const {
    const std::vector<Answer> answers = reader_.Answers(side, entity);
    return answers.empty() || answers.front().accepted == 0 ? kNoEntity : answers.front().other;
  }

  [[nodiscard]] Unmatched Of(EntityId entity) {
    if (any_given_) ConsiderGiven(entity);
    const align::World& world = reader_.world();
    Unmatched why{reader_.Name(side_, entity)};
    const auto [other, log_odds] = favourites_[entity];
    if (world.entities.IsAlone(side_, entity)) why.reason = Reason::kJudgedAlone;
    if (why.reason == Reason::kJudgedAlone || other == kNoEntity) return why;

    why.reason = Reason::kTooWeak;
    why.candidate = reader_.Name(Other(side_), other);
    for (const Answer& answer : reader_.Answers(side_, entity)) {
      if (answer.other == other) why.confidence = answer.confidence;
    }
    const EntityId winner = Link(Other(side_), other);
    if (winner != kNoEntity && log_odds - align::Hope(world) > 0) {
      why.reason = Reason::kLost;
      why.winner = reader_.Name(side_, winner);
    }
    return why;
  }

 private:
  struct Favourite {
    EntityId other = kNoEntity;
    float log_odds = -std::numeric_limits<float>::infinity();
  };

  void Consider(std::array<EntityId, 2> ends, float log_odds) {
    Favourite& favourite = favourites_.at(ends[side_]);
    if (log_odds > favourite.log_odds && reader_.Exists(Other(side_), ends[Other(side_)])) {
      favourite = {ends[Other(side_)], log_odds};
    }
  }

  // The engine weighs nothing against a link that is given, though one may be the reason.
  void ConsiderGiven(EntityId entity) {
    constexpr std::size_t kNominees = 6;
    const align::World& world = reader_.world();
    std::vector<EntityId> nominees;
    nominator_.Nominate(side_, entity, kNominees, nominees);
    for (const EntityId other : nominees) {
      if (world.beliefs.standing(Other(side_), other).pinned == 0 ||
          world.entities.IsLiteral(Other(side_), other))
        continue;
      const auto ends = side_ == kSource ? std::array{entity, other} : std::array{other, entity};
      if (world.entities.givens(ends[kSource]).RulingOn(ends[kTarget]) == store::Ruling::kDifferent)
        continue;
      weigher_.Focus(ends[kSource]);
      if (const auto log_odds = weigher_.LogOddsIfSupported(ends[kTarget]))
        Consider(ends, *log_odds);
    }
  }

  PairReader reader_;
  Side side_;
  std::vector<Favourite> favourites_;
  bool any_given_ = false;
  align::Nominator nominator_;
  align::Weigher weigher_;
};

}  // namespace

void ListUnmatched(const store::View& view, GraphNames graphs,
                   const std::function<void(const Unmatched&)>& visit) {
  const store::Catalog catalog = store::Catalog::Read(view);
  const auto [pair, side] = RequirePair(catalog, graphs.source, graphs.target);
  Reasons reasons(view, catalog, pair, side);
  const align::EntityCache& entities = reasons.reader().world().entities;
  std::vector<Unmatched> all;
  for (EntityId entity = 0; entity < entities.size(side); ++entity) {
    if (reasons.Link(side, entity) != kNoEntity || !reasons.reader().Exists(side, entity)) continue;
    if (Unmatched why = reasons.Of(entity); !why.entity.id.empty()) all.push_back(std::move(why));
  }
  std::ranges::sort(all, {},
                    [](const Unmatched& why) -> const std::string& { return why.entity.id; });
  for (const Unmatched& why : all) visit(why);
}

}  // namespace hydrastore::api
