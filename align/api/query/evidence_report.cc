#include "align/api/query/evidence_report.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>
#include <utility>

#include "align/encode/encoder.h"
#include "align/evidence/names.h"
#include "align/evidence/weigher.h"
#include "align/intersect.h"
#include "align/project/mask.h"
#include "align/random.h"

namespace hydrastore::api {
namespace {

using align::Fact;
using align::Link;
using align::Node;
using Shared = align::LinkEvidence::Shared;
using store::kSource;
using store::kTarget;
using store::Side;

constexpr std::size_t kMaxListed = Explanation::kMaxListed;
constexpr std::size_t kFactsOfALink = 3;
constexpr std::size_t kMaxIntervals = 200;

constexpr std::array<const char*, align::kTermCount> kTermNames = {
#define HYDRASTORE_TERM(name, sign, weight) #name,
#include "align/evidence/terms.inc"
#undef HYDRASTORE_TERM
};

const char* Meaning(align::Term term) {
  using enum align::Term;
  switch (term) {
    case kBias:
      return "the odds of any pair, before the evidence";
    case kLooseEnds:
      return "how many entities of these graphs have a counterpart";
    case kDegrees:
      return "both are well connected";
    case kDegreeGap:
      return "one has more neighbours than the other";
    case kReach:
      return "how many of their neighbours have a counterpart";
    case kSharedLinks:
      return "shared neighbours, with diminishing returns";
    case kStrongestLink:
      return "the most telling shared neighbour";
    case kRareNeighbours:
      return "few others have those neighbours";
    case kRelationsCorrespond:
      return "the relations to them correspond";
    case kFurtherRelations:
      return "further relations to the same neighbours correspond too";
    case kOddRelations:
      return "further relations to the same neighbours do not correspond";
    case kNearLinks:
      return "neighbours that only one has lie next to the other's";
    case kLooseLinksAlike:
      return "both have like relations to neighbours that are not matched";
    case kSharedLinksLinear:
      return "shared neighbours, each in full";
    case kMissingLinks:
      return "neighbours that only one has, with diminishing returns";
    case kMissingLinksLinear:
      return "neighbours that only one has, each in full";
    case kCovered:
      return "a correction for the share of neighbours that are shared";
    case kOneDated:
      return "only one has dates";
    case kBothDated:
      return "both have dates, so some should agree";
    case kBothDays:
      return "both have exact days, so some should agree";
    case kYearsAlike:
      return "years in common";
    case kFineDatesAlike:
      return "months and days in common";
    case kErasApart:
      return "their dates lie in different eras";
    case kBothNamed:
      return "both have names, so those should agree";
    case kNamesAlike:
      return "the names, or their vectors, are alike";
    case kNameContained:
      return "one name lies within the other";
    case kNamesEqual:
      return "the names are equal";
    case kWordsShared:
      return "rare words in both names";
    case kAcronym:
      return "one name is the other's initials";
    case kWordsConflict:
      return "each name has a word that the other lacks";
    case kColleagues:
      return "with other names, one fact in common may only make them colleagues";
    case kOuterWordMissing:
      return "one name lacks the other's first or last word";
    case kModifierAdded:
      return "one name adds a word to the other's description";
    case kOnlyQualifier:
      return "the names agree only in what one has in brackets";
    case kNumbersDiffer:
      return "the names have different numbers";
    case kOverlap:
      return "how much of the smaller graph has been found in the other";
    case kNamesEchoLinks:
      return "like names and shared neighbours partly say the same";
    case kMerelyRelated:
      return "related things share neighbours as well as words";
    case kKindsAlike:
      return "matches often have these kinds";
    case kKindsUnlike:
      return "they are kinds of thing that seldom match";
    case kNoYearInCommon:
      return "both have dates, but no year in common";
    case kRareYearSpans:
      return "few others have facts over the same years";
    case kRareExactSpans:
      return "few others have facts over exactly the same time";
    case kEndsAgree:
      return "the names have the same first and last words";
    case kNamesUnrelated:
      return "the names have nothing in common";
    case kLeadingPhrase:
      return "one name starts with a phrase of its own, as \"University of\"";
    case kLoneWord:
      return "one name is a single word, and the other is not";
    case kEndsConflict:
      return "the names begin, or end, with different words";
    case kQualifiersDiffer:
      return "the names differ in what they have in brackets";
    case kOtherEra:
      return "over a lifetime lies between them, as between namesakes";
    case kOtherType:
      return "their stated types differ";
    case kTermCount:
      break;
  }
  return "";
}

std::vector<EvidenceTerm> ListTerms(const align::Terms& terms) {
  std::vector<EvidenceTerm> listed;
  for (std::size_t term = 0; term < terms.size(); ++term) {
    if (terms[term] == 0) continue;
    listed.push_back({kTermNames[term], Meaning(static_cast<align::Term>(term)),
                      terms[term] * align::kBuiltInWeights[term]});
  }
  return listed;
}

EvidenceTerm VerdictTerm(const store::Trust& trust, bool picked, float log_odds) {
  return {"ModelVerdict",
          absl::StrCat("the model ", trust.model, picked ? " picked it" : " did not pick it",
                       "; of ", trust.controls, " known links it found ", trust.found,
                       " and was fooled on ", trust.fooled),
          log_odds};
}

// Those of `ours` that agree best in time with one of `theirs`.
std::vector<Fact> Closest(const align::World& world, std::span<const Fact> ours,
                          std::span<const Fact> theirs) {
  std::vector<std::pair<float, Fact>> ranked;
  for (const Fact& fact : ours) {
    float best = 0;
    align::PairFacts({&fact, 1}, theirs, [&](const Fact& a, const Fact& b) {
      best = std::max(best, world.statistics.TimeRatio(align::Classify(a, b)));
    });
    ranked.emplace_back(-best, fact);
  }
  std::ranges::sort(ranked);
  std::vector<Fact> closest(std::min(ranked.size(), kFactsOfALink));
  for (std::size_t at = 0; at < closest.size(); ++at) closest[at] = ranked[at].second;
  return closest;
}

void ListLinks(const PairReader& reader, Ends ends, std::vector<Shared> shared, Explanation& out) {
  const align::World& world = reader.world();
  const std::array nodes = {&world.entities.node(kSource, ends[kSource]),
                            &world.entities.node(kTarget, ends[kTarget])};
  std::ranges::stable_sort(shared, std::greater{}, &Shared::weight);
  out.shared_count = shared.size();
  std::set<const Link*> in_common;
  for (const Shared& each : shared) {
    const Link& ours = nodes[kSource]->links()[each.link];
    in_common.insert({&ours, each.theirs});
    if (out.shared.size() == kMaxListed) continue;
    const auto our_facts =
        Closest(world, nodes[kSource]->facts(ours), nodes[kTarget]->facts(*each.theirs));
    SharedNeighbour& listed = out.shared.emplace_back(reader.Name(kSource, ours.neighbour),
                                                      reader.Name(kTarget, each.theirs->neighbour),
                                                      each.belief, each.weight());
    for (const Fact& fact : our_facts) {
      listed.source_facts.push_back(reader.Show(kSource, ends[kSource], fact));
    }
    for (const Fact& fact : Closest(world, nodes[kTarget]->facts(*each.theirs), our_facts)) {
      listed.target_facts.push_back(reader.Show(kTarget, ends[kTarget], fact));
    }
  }

  std::vector<std::tuple<float, Side, Fact>> missing;
  for (const Side side : store::kSides) {
    for (const Link& link : nodes[side]->links()) {
      const float matched = world.beliefs.standing(side, link.neighbour).matched;
      if (matched == 0 || in_common.contains(&link)) continue;
      missing.emplace_back(world.statistics.Exposure(side, link.role, matched), side,
                           nodes[side]->facts(link).back());
    }
  }
  std::ranges::sort(missing);
  out.missing_count = missing.size();
  missing.resize(std::min(missing.size(), kMaxListed));
  for (const auto& [weight, side, fact] : missing) {
    out.missing.push_back({reader.graph(side), reader.Show(side, ends[side], fact), weight});
  }
}

std::vector<Interval> Timeline(const Node& node) {
  std::vector<std::pair<store::Date, store::Date>> dated;
  for (const Fact& fact : node.facts()) {
    if (fact.start.known() || fact.end.known()) dated.emplace_back(fact.start, fact.end);
  }
  align::SortUnique(dated);
  std::vector<Interval> timeline;
  for (const auto& [start, end] : align::EvenSample(std::move(dated), kMaxIntervals)) {
    timeline.push_back({ToTimePoint(start), ToTimePoint(end)});
  }
  return timeline;
}

std::vector<TimePoint> SharedDates(const align::SourceMask& source, const Node& target) {
  std::set<store::Date> common;
  for (const Fact& fact : target.facts())
    common.insert({source.Common(fact.start), source.Common(fact.end)});
  std::vector<TimePoint> shared;
  for (const store::Date date : common) {
    if (date.known() && shared.size() < kMaxListed) shared.push_back(ToTimePoint(date));
  }
  return shared;
}

}  // namespace

void ReportEvidence(const PairReader& reader, Ends ends, Explanation& explanation) {
  const align::World& world = reader.world();
  const auto [source, target] = ends;
  align::Weigher weigher(world);
  weigher.Focus(source);
  explanation.log_odds = weigher.LogOdds(target) - align::Hope(world);
  const std::optional<float> verdict = weigher.VerdictLogOdds(target);
  if (world.stages.evidence) {
    explanation.terms = ListTerms(weigher.Measure(target));
    ListLinks(reader, ends, weigher.links().shared(), explanation);
  } else {
    explanation.terms = {{"Csls", "how near the vectors are; the evidence is switched off",
                          explanation.log_odds - verdict.value_or(0)}};
  }
  if (verdict) {
    explanation.terms.push_back(
        VerdictTerm(world.opinions.trust(), weigher.opinion().chosen == target, *verdict));
  }

  const Node& ours = world.entities.node(kSource, source);
  const Node& theirs = world.entities.node(kTarget, target);
  explanation.source_timeline = Timeline(ours);
  explanation.target_timeline = Timeline(theirs);
  explanation.shared_dates = SharedDates(align::SourceMask(ours, world.statistics), theirs);
  const auto our_vector = align::NameVector(world, kSource, source);
  const auto their_vector = align::NameVector(world, kTarget, target);
  if (!our_vector.empty() && !their_vector.empty())
    explanation.name_vector_cosine = align::Dot(our_vector, their_vector);
  const align::ClosestNames names = align::FindClosestNames(world.entities.label(kSource, source),
                                                            world.entities.label(kTarget, target));
  if (names.ours != nullptr) {
    explanation.names = {names.ours->folded, names.theirs->folded, names.letters.cosine};
  }
}

}  // namespace hydrastore::api
