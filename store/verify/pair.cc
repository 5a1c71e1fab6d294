// The judgements of a pair of graphs, and what was derived for it.

#include <algorithm>
#include <bit>

#include "store/dense.h"
#include "store/derived.h"
#include "store/directory.h"
#include "store/feed.h"
#include "store/judgements.h"
#include "store/opinions.h"
#include "store/queue.h"
#include "store/verify/audit.h"

namespace hydrastore::store {
namespace {

constexpr char kStray[] = "a record names an entity that does not exist";

EntityId Size(const Audit& audit, GraphPair pair, Side side) {
  return audit.catalog.graphs[pair[side]].nodes;
}

// While work is queued, the answers may lag behind the facts and the judgements.
bool IsCurrent(const Audit& audit, GraphPair pair) {
  return audit.catalog.graphs[pair.source].queued() == 0;
}

// Adds a pair from the source's side, and takes it away from the target's.
template <typename... Parts>
void Mirror(Balance& balance, Side side, EntityId entity, EntityId other, Parts... parts) {
  side == kSource ? balance.Add(1, entity, other, parts...)
                  : balance.Add(-1, other, entity, parts...);
}

void AuditLink(const Audit& audit, GraphPair pair, Side side, EntityId entity, const Answer& link) {
  if (link.judged != 0) return;
  audit.Require(ReadEntity(audit.view, pair[side], entity).described, "a link outlives its entity");
  const std::vector<Judged> judged = ReadJudgements(audit.view, pair, side, entity);
  audit.Require(!IsAlone(judged) && std::ranges::count(judged, link.other, &Judged::other) == 0,
                "a link goes against a judgement");
}

}  // namespace

void AuditJudgements(const Audit& audit, GraphPair pair) {
  Balance both_ends;
  for (const Side side : kSides) {
    audit.ScanSets<Judged, EntityId>(JudgementsKey(pair, side), [&](EntityId entity,
                                                                    const Judged& judged) {
      const bool alone = judged.ruling == Ruling::kAlone;
      audit.Require(
          entity < Size(audit, pair, side) &&
              (alone ? judged.other == kNoEntity : judged.other < Size(audit, pair, Other(side))),
          kStray);
      if (!alone)
        Mirror(both_ends, side, entity, judged.other, judged.ruling, judged.time, judged.author);
    });
  }
  audit.Require(both_ends.even(), "one is stored under only one of its entities");
}

void AuditAnswers(const Audit& audit, GraphPair pair) {
  Balance both_sides;
  Balance feed;
  Balance judged;
  for (const Side side : kSides) {
    audit.ScanRecords<std::vector<Answer>>(
        AnswersKey(pair, side), Size(audit, pair, side), [&](EntityId entity, const auto& answers) {
          int inferred = 0;
          for (const Answer& answer : answers) {
            audit.Require(answer.other < Size(audit, pair, Other(side)), kStray);
            audit.Require(answer.confidence >= 0 && answer.confidence <= 1,
                          "a confidence is no probability");
            if (answer.accepted == 0) continue;
            inferred += answer.judged == 0 ? 1 : 0;
            Mirror(both_sides, side, entity, answer.other);
            if (side == kSource) feed.Add(1, entity, answer.other);
            if (side == kSource && answer.judged != 0) judged.Add(1, entity, answer.other);
            if (IsCurrent(audit, pair)) AuditLink(audit, pair, side, entity, answer);
          }
          // Only a source with its IRI in both spellings can give a target two.
          audit.Require(inferred <= (answers.front().confidence == 1 && side == kTarget ? 2 : 1),
                        "the links are not one to one");
        });
  }
  audit.Require(both_sides.even(), "the two sides have different links");

  audit.ScanSets<Judged, EntityId>(JudgementsKey(pair, kSource),
                                   [&](EntityId source, const Judged& each) {
                                     if (each.ruling == Ruling::kSame)
                                       judged.Add(-1, source, each.other);
                                   });
  audit.Require(judged.even() || !IsCurrent(audit, pair),
                "the judged links do not match the judgements");

  ScanEvents(audit.view, audit.catalog, audit.catalog.last_trimmed,
             [&](std::uint64_t /*seq*/, const Event& event) {
               if (event.graph == pair.source)
                 feed.Add(event.linked != 0 ? -1 : 1, event.source, event.target);
             });
  audit.Require(feed.even() || audit.catalog.last_trimmed > 0,
                "the change feed does not add up to the links");
}

void AuditBeliefs(const Audit& audit, GraphPair pair) {
  const EntityId sources = Size(audit, pair, kSource);
  const EntityId targets = Size(audit, pair, kTarget);
  Balance claims;
  audit.ScanRecords<std::vector<Candidate>>(
      CandidatesKey(pair), sources, [&](EntityId source, const auto& all) {
        for (const Candidate& each : all) {
          audit.Require(each.target < targets, kStray);
          audit.Require(each.probability >= 0 && each.probability <= 1,
                        "a belief is no probability");
          if (each.claim > 0)
            claims.Add(1, source, each.target, std::bit_cast<std::uint32_t>(each.claim));
        }
      });
  audit.ScanRecords<std::vector<Claim>>(
      ClaimsKey(pair), targets, [&](EntityId target, const auto& all) {
        for (const Claim& each : all)
          claims.Add(-1, each.source, target, std::bit_cast<std::uint32_t>(each.odds));
      });
  audit.Require(claims.even(), "the claims do not match the candidates");

  for (const Side side : kSides) {
    const EntityId pages = Size(audit, pair, side) / kStandingsInAPage + 1;
    audit.ScanRecords<std::vector<Standing>>(
        StandingsKey(pair, side), pages, [&](auto /*page*/, const auto& all) {
          for (const Standing& standing : all) {
            for (const Guess& guess : standing.guesses) {
              audit.Require(
                  guess.other == kNoEntity || guess.other < Size(audit, pair, Other(side)), kStray);
            }
          }
        });
  }
  ReadGeneration(audit.view, pair);
  ReadDrift(audit.view, pair);
  for (const Queue queue : {kChanges, kSearches, kUnfinished}) {
    const std::vector<Change> changes = ReadQueue(audit.view, audit.catalog, pair, queue);
    // A rebuild counts every entity as unfinished, without listing them.
    audit.Require(queue == kUnfinished ||
                      changes.size() == audit.catalog.graphs[pair.source].queues[queue].size,
                  "the queue lacks a record");
    for (const Change& change : changes) {
      audit.Require(change.side <= kTarget && change.entity < Size(audit, pair, change.side),
                    kStray);
    }
  }
}

void AuditOpinions(const Audit& audit, GraphPair pair) {
  const Trust trust = ReadRecord<Trust>(audit.view, TrustKey(pair)).value_or(Trust());
  audit.Require(std::max(trust.found, trust.fooled) <= trust.controls,
                "the controls do not add up");
  audit.ScanRecords<Opinion>(
      OpinionsKey(pair), Size(audit, pair, kSource), [&](EntityId /*source*/, const Opinion& each) {
        for (const EntityId target : each.offered)
          audit.Require(target < Size(audit, pair, kTarget), kStray);
        audit.Require(each.chosen == kNoEntity || std::ranges::count(each.offered, each.chosen) > 0,
                      "one picks a target that was not offered");
      });
}

void AuditDenseStages(const Audit& audit, GraphPair pair) {
  const EntityId sources = Size(audit, pair, kSource);
  const EntityId targets = Size(audit, pair, kTarget);
  Balance whole;
  for (const Side side : kSides) {
    audit.ScanRecords<Encoding>(EncodingsKey(pair, side), Size(audit, pair, side),
                                [&](EntityId entity, const Encoding& encoding) {
                                  if (encoding.vector.empty() || !IsCurrent(audit, pair)) return;
                                  audit.Require(
                                      ReadEntity(audit.view, pair[side], entity).described,
                                      "a vector outlives its entity");
                                  if (side == kTarget)
                                    whole.Add(1, entity, FingerprintOf(encoding.vector));
                                });
  }
  const auto check_members = [&](const std::vector<Member>& members) {
    for (const Member& member : members) audit.Require(member.target < targets, kStray);
  };
  Balance projections;
  audit.ScanRecords<Hyperedge>(HyperedgesKey(pair), sources,
                               [&](EntityId source, const Hyperedge& hyperedge) {
                                 check_members(hyperedge.nearest);
                                 for (const Projection& each : hyperedge.projections)
                                   projections.Add(1, source, each.target, each.mask, each.entry);
                               });
  audit.ScanRecords<Shelf>(ShelvesKey(pair), targets, [&](EntityId target, const Shelf& shelf) {
    for (const auto& [source, mask, entry] : shelf.projectors) {
      projections.Add(-1, source, target, mask, entry);
      audit.Require(entry == 0 || FindEntry(shelf, entry) != nullptr,
                    "a projection is not in the bank");
    }
    for (const BankEntry& entry : shelf.entries) {
      audit.Require(entry.fingerprint == FingerprintOf(entry.vector),
                    "a bank entry is not what it claims to be");
      if (entry.mask == Mask::kNone) whole.Add(-1, target, entry.fingerprint);
    }
  });
  audit.Require(projections.even(), "the bank does not match the projections");
  audit.Require(whole.even() || !IsCurrent(audit, pair),
                "the bank does not match the targets' vectors");
  audit.ScanRecords<Fusion>(
      FusionsKey(pair), sources,
      [&](EntityId /*source*/, const Fusion& fusion) { check_members(fusion.retrieved); });
  Encoders encoders;
  if (std::string record; audit.view.Get(EncodersKey(pair), record)) DecodeRecord(record, encoders);
}

}  // namespace hydrastore::store
