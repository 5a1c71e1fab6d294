#include "align/llm/asker.h"

#include <algorithm>
#include <limits>

#include "store/tokens.h"

namespace hydrastore::llm {
namespace {

constexpr int kMostFailuresInARow = 5;
// An answer takes ten, but a reasoning model's thoughts count too.
constexpr std::uint64_t kMaxReplyTokens = 2048;
constexpr std::uint64_t kMinReplyTokens = 32;

std::string TextOf(const Prompt& prompt) { return prompt.instruction + '\n' + prompt.data; }

}  // namespace

std::optional<Picks> Asker::Ask(const store::View& view, const Prompt& prompt) {
  const std::uint64_t hash = store::StableHash(options_.llm.model + '\n' + TextOf(prompt));
  Outcome outcome;
  if (const auto known = asked_.find(hash); known != asked_.end()) {
    outcome = known->second;
  } else if (auto reply =
                 store::ReadRecord<store::ModelReply>(view, store::RepliesKey().With(hash));
             reply && reply->failures == 0) {
    outcome = {std::move(reply->picks), reply->tokens};
  } else {
    outcome = asked_[hash] = Pay(hash, prompt, reply.value_or(store::ModelReply()));
  }
  cost_ += outcome.tokens;
  return outcome.picks;
}

void Asker::SkipEarlierFailures() {
  std::fill(failures_in_a_row_.begin() + 1, failures_in_a_row_.end(), kMostFailuresInARow);
}

Asker::Outcome Asker::Pay(std::uint64_t hash, const Prompt& prompt,
                          const store::ModelReply& earlier) {
  if (failed()) return {};
  int& in_a_row =
      failures_in_a_row_[std::min<std::size_t>(earlier.failures, failures_in_a_row_.size() - 1)];
  if (in_a_row >= kMostFailuresInARow) {
    Note("some questions that failed earlier were not asked again");
    return {std::nullopt, earlier.tokens};
  }
  const std::uint64_t budget =
      options_.llm_budget.value_or(std::numeric_limits<std::uint64_t>::max());
  const std::uint64_t committed = paid_ + 2 * prompt.Tokens();  // The estimate may be far off.
  if (committed + kMinReplyTokens > budget) {
    Note("the budget ran out before all questions were asked");
    return {};
  }
  if (options_.llm_dry_run) {
    options_.llm_dry_run(TextOf(prompt), prompt.Tokens());
    paid_ += prompt.Tokens();
    return {std::nullopt, prompt.Tokens()};
  }

  ChatReply reply;
  try {
    reply = model_.Ask(prompt, std::min(kMaxReplyTokens, budget - committed));
  } catch (const ServerFailure& failure) {
    failures_in_a_row_[0] = kMostFailuresInARow;
    spent_.problem = failure.what();
    return {};
  }
  ++spent_.calls;
  spent_.tokens += reply.tokens;
  paid_ += reply.tokens;
  in_a_row = reply.picks ? 0 : in_a_row + 1;
  unsaved_.push_back(
      {hash,
       {reply.picks.value_or(Picks()), reply.tokens, reply.picks ? 0 : earlier.failures + 1}});
  Note(reply.problem);
  return {std::move(reply.picks), reply.tokens};
}

bool Asker::failed() const { return failures_in_a_row_[0] >= kMostFailuresInARow; }

void Asker::Note(const std::string& problem) {
  if (spent_.problem.empty()) spent_.problem = problem;
}

ModelUsage Asker::TakeSpent() {
  return {spent_.model, std::exchange(spent_.calls, 0), std::exchange(spent_.tokens, 0),
          spent_.problem};
}

}  // namespace hydrastore::llm
