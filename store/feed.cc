#include "store/feed.h"

#include <algorithm>
#include <string>

#include "store/failure.h"

namespace hydrastore::store {
namespace {

constexpr std::size_t kEventsInARecord = 256;

// A record's key ends with the seq of its last event.
Key FeedKey() { return Key(Family::kPublished, 'f'); }

void RequireReached(const Catalog& catalog, std::uint64_t seq) {
  if (seq <= catalog.last_event) return;
  throw Failure(ErrorCode::kInvalidArgument,
                "the store has no change " + std::to_string(seq) + ": its last is " +
                    std::to_string(catalog.last_event) + ", so that number is from another store");
}

}  // namespace

void CompareAnswers(GraphPair pair, EntityId source, std::span<const Answer> before,
                    std::span<const Answer> after, std::vector<Event>& events) {
  const auto find = [](std::span<const Answer> answers, EntityId target) {
    const auto found = std::ranges::find(answers, target, &Answer::other);
    return found == answers.end() ? Answer{} : *found;
  };
  for (const Answer& was : before) {
    if (was.accepted == 0) continue;
    const Answer now = find(after, was.other);
    if (now.accepted == 0) events.push_back({pair.source, source, was.other, now.confidence, 0});
  }
  for (const Answer& now : after) {
    if (now.accepted != 0 && find(before, now.other).accepted == 0) {
      events.push_back({pair.source, source, now.other, now.confidence, 1});
    }
  }
}

void AppendEvents(Transaction& transaction, Catalog& catalog, std::vector<Event> events) {
  std::ranges::stable_sort(events, {}, &Event::linked);
  for (std::span<const Event> left = events; !left.empty();) {
    const auto part = left.first(std::min(left.size(), kEventsInARecord));
    transaction.Put(FeedKey().With(catalog.last_event += part.size()), EncodeItems(part));
    left = left.subspan(part.size());
  }
}

void ScanEvents(const View& view, const Catalog& catalog, std::uint64_t since,
                absl::FunctionRef<void(std::uint64_t seq, const Event&)> visit) {
  RequireReached(catalog, since);
  if (since < catalog.last_trimmed) {
    throw Failure(ErrorCode::kInvalidArgument,
                  "the changes up to " + std::to_string(catalog.last_trimmed) +
                      " have been trimmed; start from an export, or from that number");
  }
  if (since == catalog.last_event) return;
  view.Scan(FeedKey(), FeedKey().With(since + 1),
            [&](std::string_view key, const std::string& record) {
              std::vector<Event> events;
              DecodeItems(record, events);
              std::uint64_t seq = NumberAt<std::uint64_t>(key, 1) - events.size();
              for (const Event& event : events) {
                if (++seq == since + 1) visit(++since, event);
              }
              return true;
            });
  if (since != catalog.last_event) {
    throw Failure(ErrorCode::kDamaged, "the store is damaged: its change feed has a gap");
  }
}

void TrimEvents(const View& view, Transaction& transaction, Catalog& catalog,
                std::uint64_t through) {
  RequireReached(catalog, through);
  catalog.last_trimmed = std::max(catalog.last_trimmed, through);
  view.Scan(FeedKey(), FeedKey(), [&](std::string_view key, const std::string& /*record*/) {
    if (NumberAt<std::uint64_t>(key, 1) > through) return false;
    transaction.Delete(Key(Family::kPublished, key));
    return true;
  });
}

}  // namespace hydrastore::store
