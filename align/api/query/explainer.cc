#include "align/api/query/explainer.h"

#include <algorithm>
#include <array>
#include <functional>
#include <string>

#include "align/api/query/answer_reader.h"
#include "align/api/query/evidence_report.h"
#include "align/evidence/weigher.h"
#include "store/directory.h"
#include "store/failure.h"

namespace hydrastore::api {
namespace {

using store::Answer;
using store::EntityId;
using store::kNoEntity;
using store::kSource;
using store::kTarget;
using store::Side;

const store::Candidate* FindCandidate(const align::World& world, Ends ends) {
  const auto candidates = world.beliefs.candidates(ends[kSource]);
  const auto found = std::ranges::find(candidates, ends[kTarget], &store::Candidate::target);
  return found == candidates.end() ? nullptr : &*found;
}

// The other answers of the pair's entity on `side`.
std::vector<Rival> Rivals(const PairReader& reader, Side side, Ends ends) {
  std::vector<Rival> rivals;
  for (const Answer& answer : reader.Answers(side, ends[side])) {
    if (answer.other == ends[Other(side)]) continue;
    Ends theirs = ends;
    theirs[Other(side)] = answer.other;
    const store::Candidate* candidate = FindCandidate(reader.world(), theirs);
    rivals.push_back({reader.Name(Other(side), answer.other),
                      candidate ? candidate->log_odds - align::Hope(reader.world()) : 0,
                      answer.confidence, answer.accepted != 0});
    if (rivals.size() == Explanation::kMaxListed) break;
  }
  return rivals;
}

Outcome Decide(const align::World& world, Ends ends, const Answer* answer,
               const Explanation& rest) {
  const align::Givens& givens = world.entities.givens(ends[kSource]);
  const store::Ruling ruling = givens.RulingOn(ends[kTarget]);
  if (ruling == store::Ruling::kSame) return Outcome::kJudgedSame;
  if (ruling == store::Ruling::kDifferent) return Outcome::kJudgedDifferent;
  if (!rest.judgements.empty()) return Outcome::kJudgedAlone;
  if (std::ranges::count(givens.same, ends[kTarget]) > 0) return Outcome::kSameId;
  if (answer != nullptr && answer->accepted != 0) return Outcome::kAccepted;
  if (rest.confidence > Settings().min_confidence) return Outcome::kBelowMinimum;
  if (rest.log_odds <= 0) return Outcome::kTooWeak;
  if (std::ranges::any_of(rest.rival_sources, &Rival::accepted)) return Outcome::kTargetTaken;
  if (std::ranges::any_of(rest.rival_targets, &Rival::accepted)) return Outcome::kSourceTaken;
  return answer == nullptr ? Outcome::kNotNominated : Outcome::kUndecided;
}

EntityId BestAnswer(const PairReader& reader, Side side, EntityId entity) {
  const std::vector<Answer> answers = reader.Answers(side, entity);
  return answers.empty() ? kNoEntity : answers.front().other;
}

}  // namespace

Explanation ExplainPair(const PairReader& reader, Ends ends) {
  Explanation explanation;
  explanation.source_graph = reader.graph(kSource);
  explanation.target_graph = reader.graph(kTarget);
  if (ends[kSource] != kNoEntity) explanation.source = reader.Name(kSource, ends[kSource]);
  if (ends[kTarget] != kNoEntity) explanation.target = reader.Name(kTarget, ends[kTarget]);
  explanation.judgements = reader.Judgements(ends[kSource], ends[kTarget]);
  if (std::ranges::count(ends, kNoEntity) > 0) return explanation;

  ReportEvidence(reader, ends, explanation);
  const store::Candidate* candidate = FindCandidate(reader.world(), ends);
  if (candidate != nullptr && candidate->log_odds != align::kCertain) {
    explanation.log_odds_when_weighed = candidate->log_odds - align::Hope(reader.world());
  }
  explanation.rival_targets = Rivals(reader, kSource, ends);
  explanation.rival_sources = Rivals(reader, kTarget, ends);
  const std::vector<Answer> answers = reader.Answers(kSource, ends[kSource]);
  const auto found = std::ranges::find(answers, ends[kTarget], &Answer::other);
  const Answer* answer = found == answers.end() ? nullptr : &*found;
  if (answer != nullptr) explanation.confidence = answer->confidence;
  explanation.outcome = Decide(reader.world(), ends, answer, explanation);
  return explanation;
}

std::vector<Explanation> Explain(const store::View& view, std::string_view graph,
                                 std::string_view id, std::string_view other_id) {
  const store::Catalog catalog = store::Catalog::Read(view);
  const store::GraphId ours = catalog.Require(graph);
  const EntityId entity = RequireEntity(view, catalog, ours, id);
  const Side side = store::SideOf(ours);
  const auto find_other = [&](store::GraphId in) {
    const auto other =
        store::IsLiteral(other_id) ? std::nullopt : store::FindEntity(view, in, other_id);
    const bool exists =
        other && Exists(view, catalog, in, *other, store::ReadEntity(view, in, *other).described);
    return exists ? other : std::nullopt;
  };

  std::vector<Explanation> explanations;
  for (const store::GraphPair pair : PairsOf(catalog, ours)) {
    const auto other = find_other(pair[Other(side)]);
    if (!other && !other_id.empty()) continue;
    const PairReader reader(view, catalog, pair);
    Ends ends{};
    ends[side] = entity;
    ends[Other(side)] = other ? *other : BestAnswer(reader, side, entity);
    explanations.push_back(ExplainPair(reader, ends));
  }
  if (!explanations.empty() || other_id.empty()) return explanations;

  // Two later graphs see each other through the reference, so their pair has two legs.
  for (const store::GraphPair pair : PairsOf(catalog, store::kReference)) {
    const auto other = pair.source == ours ? std::nullopt : find_other(pair.source);
    if (!other) continue;
    const PairReader reader(view, catalog, {ours});
    const EntityId between = BestAnswer(reader, kSource, entity);
    if (explanations.empty()) explanations.push_back(ExplainPair(reader, {entity, between}));
    if (between == kNoEntity) break;
    explanations.push_back(ExplainPair(PairReader(view, catalog, pair), {*other, between}));
  }
  if (explanations.empty()) {
    throw store::Failure(ErrorCode::kNoSuchEntity, "no graph other than \"" + std::string(graph) +
                                                       "\" has an entity \"" +
                                                       std::string(other_id) + '"');
  }
  return explanations;
}

}  // namespace hydrastore::api
