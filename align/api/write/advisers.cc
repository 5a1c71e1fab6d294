#include "align/api/write/advisers.h"

#include <algorithm>
#include <bit>
#include <chrono>
#include <utility>

#include "align/api/guard.h"
#include "align/llm/consultation.h"
#include "align/llm/embedding.h"

namespace hydrastore::api {
namespace {

using namespace std::chrono_literals;

// Verdicts put other sources in doubt, but ever fewer.
constexpr int kMostPasses = 8;

// A look reads every source's candidates, so writes are left to gather.
constexpr std::chrono::milliseconds kPause = 1s;
constexpr std::chrono::milliseconds kAfterFailure = 60s;

bool IsGiven(const ModelServer& server) { return !server.url.empty() || !server.model.empty(); }

// Whoever holds it may be waiting for a server.
std::unique_lock<std::timed_mutex> LockUnlessStopped(std::timed_mutex& mutex,
                                                     const std::stop_token& stop) {
  std::unique_lock lock(mutex, std::defer_lock);
  while (!lock.try_lock_for(20ms)) {
    if (stop.stop_requested()) store::ThrowCancelled();
  }
  return lock;
}

}  // namespace

std::unique_ptr<Advisers> Advisers::Make(const Options& options, Open open, Perform perform) {
  if (!IsGiven(options.models.llm) && !IsGiven(options.models.embed)) return nullptr;
  return std::make_unique<Advisers>(options, std::move(open), std::move(perform));
}

Advisers::Advisers(const Options& options, Open open, Perform perform)
    : options_(options), open_(std::move(open)), perform_(std::move(perform)) {
  if (options.access == Access::kRead) {
    throw store::Failure(ErrorCode::kInvalidArgument, "a reader cannot store what a model says");
  }
  if (IsGiven(options.models.llm)) chat_.emplace(options.models.llm, stop_);
  if (IsGiven(options.models.embed)) encoder_.emplace(options.models.embed, stop_);
}

AlignReport Advisers::Align(const AlignRequest& request, std::stop_token stop) {
  const auto lock = LockUnlessStopped(working_, stop);
  stop_ = std::move(stop);
  Embed();
  AlignReport report = perform_({.what = request, .stop = stop_}).aligned;
  if (!chat_) return report;
  llm::Asker asker(*chat_, options_.models, paid_);
  for (int pass = 0; pass < kMostPasses && Consult(asker); ++pass) {
    report += perform_({.what = AlignRequest{}, .stop = stop_}).aligned;
  }
  if (stop_.stop_requested()) store::ThrowCancelled();
  return report;
}

// Even after a request to stop, since they have been paid for.
template <typename Findings>
void Advisers::Save(Findings findings) {
  if (stop_.stop_requested()) findings.spent.problem.clear();  // It was not the server's fault.
  perform_({std::move(findings)});
}

bool Advisers::Embed() {
  if (!encoder_ || options_.models.llm_dry_run) return true;
  const auto store = open_();
  return llm::EmbedNames(store->Snapshot(), *encoder_, options_,
                         [&](llm::EmbeddedNames names) { Save(std::move(names)); });
}

bool Advisers::Consult(llm::Asker& asker) {
  const bool is_dry = options_.models.llm_dry_run != nullptr;
  const auto save = [&](llm::Verdicts verdicts) {
    if (!is_dry) Save(std::move(verdicts));
  };
  const auto store = open_();
  const store::View view = store->Snapshot();
  const store::Catalog catalog = store::Catalog::Read(view);
  bool changed = false;
  for (const store::GraphPair pair : catalog.PairsOf(store::kReference)) {
    if (catalog.graphs[pair.source].removed) continue;
    changed |= llm::Consultation(view, pair, options_, asker, save).Run();
  }
  return changed && !is_dry;
}

bool Advisers::CatchUp(std::stop_token stop) {
  const auto lock = LockUnlessStopped(working_, stop);
  stop_ = std::move(stop);
  const auto store = open_();
  const std::uint64_t write = store::Catalog::Read(store->Snapshot()).last_write;
  if (write == caught_up_with_) return true;
  bool went_well = Embed();
  const store::Catalog catalog = store::Catalog::Read(store->Snapshot());
  if (std::ranges::any_of(catalog.graphs, &store::GraphInfo::queued)) return went_well;
  if (chat_) {
    llm::Asker asker(*chat_, options_.models, paid_);
    // Ever more seldom, or each write would pay for the prompts that always fail.
    if (!std::has_single_bit(++looks_)) asker.SkipEarlierFailures();
    Consult(asker);
    went_well &= !asker.failed();
  }
  if (went_well) caught_up_with_ = write;
  return went_well;
}

void Advisers::WorkInBackground() {
  thread_ = std::jthread([this](const std::stop_token& stop) {
    for (auto pause = kPause; llm::Sleep(pause, stop);) {
      const Result<bool> outcome = Guard([&] { return CatchUp(stop); });
      pause = outcome.ok() && outcome.value() ? kPause : kAfterFailure;
      const std::scoped_lock lock(mutex_);
      background_error_ = outcome.ok() ? "" : outcome.error().message;
    }
  });
}

std::string Advisers::background_error() const {
  const std::scoped_lock lock(mutex_);
  return background_error_;
}

}  // namespace hydrastore::api
