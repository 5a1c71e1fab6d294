#include "align/api/write/holder.h"

#include <chrono>
#include <type_traits>
#include <utility>

#include "align/api/guard.h"
#include "align/api/write/aligner.h"
#include "align/api/write/staging.h"
#include "store/failure.h"
#include "store/folder.h"
#include "store/offsets.h"

namespace hydrastore::api {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr auto kPause = 25ms;      // Between looks into the inbox.
constexpr auto kShortPause = 2ms;  // While a guest is likely to ask again.
constexpr auto kAfterFailure = 1s;

// A search of the bank holds up the alignment of later writes. So it waits for a lull, and for
// many times as long as the last one took.
constexpr auto kLull = 1s;
constexpr int kWaitsForASearch = 20;

constexpr std::array kKinds = {Inbox::Kind::kWrites, Inbox::Kind::kAlignments};

std::size_t Slot(Inbox::Kind kind) { return static_cast<std::size_t>(kind); }

}  // namespace

Holder::Holder(const std::filesystem::path& folder, Options options)
    : options_(std::move(options)),
      store_(folder, options_.access, store::Scope::kEverything,
             {options_.cache_bytes, options_.on_log}),
      aligner_(std::make_unique<Aligner>(store_, options_)),
      inbox_(store_.folder().inbox()) {
  store_.hosting().Log(LogLevel::kInfo, "holding " + folder.string());
  inbox_.Sweep();
  Serve(Inbox::Kind::kWrites);  // They came before any of this holder's own.
  for (const Inbox::Kind kind : kKinds) {
    threads_[Slot(kind)] =
        std::jthread([this, kind](const std::stop_token& stop) { KeepHouse(stop, kind); });
  }
}

Holder::~Holder() = default;  // Here, where Aligner is complete.

std::string Holder::background_error() const {
  const std::scoped_lock lock(mutex_);
  return errors_[0].empty() ? errors_[1] : errors_[0];
}

Reply Holder::Align(const AlignRequest& request, const std::stop_token& stop) {
  using enum AlignRequest::Extent;
  if (request.extent == kRebuild) return {.aligned = aligner_->Rebuild(request.stages, stop)};
  if (request.extent == kAll) return {.aligned = aligner_->Align(align::Searches::kNow, stop)};
  aligner_->WaitFor(request.write, stop);
  return {};
}

Reply Holder::Perform(Request request) {
  try {
    return Perform(std::move(request), 0);
  } catch (const align::Cancelled&) {
    store::ThrowCancelled();
  }
}

Reply Holder::Perform(Request request, std::uint64_t id) {
  const auto perform = [&]<typename What>(What& what) {
    if constexpr (std::is_same_v<What, AlignRequest>) {
      return Align(what, request.stop);
    } else {
      Reply reply;
      store::Transaction transaction(store_);
      store::Commit(store_, transaction, request.durable, [&](store::Catalog& catalog) {
        // A crash came between the commit and the reply.
        if (id != 0 && std::exchange(catalog.last_request, id) == id) {
          reply.written.write = reply.judged.write = catalog.last_write;
          return;
        }
        if (!request.log.empty() &&
            !store::AdvanceOffset(store_.Latest(), transaction, request.log, request.offset)) {
          reply.written.write = reply.judged.write = catalog.last_write;
          reply.written.replayed = reply.judged.replayed = true;
          return;
        }
        reply = Stage({store_.Latest(), transaction, catalog}, std::move(what));
        aligner_->NoteWrite(request.durable);
      });
      const std::scoped_lock lock(mutex_);
      written_ = true;
      if (options_.align_in_background) woken_.notify_all();
      return reply;
    }
  };
  return std::visit(perform, request.what);
}

bool Holder::Serve(Inbox::Kind kind, const std::stop_token& stop) {
  const std::scoped_lock lock(serving_[Slot(kind)]);
  return inbox_.Serve(kind, [&](Request request, std::uint64_t id) {
    request.stop = stop;
    return Perform(std::move(request), id);
  });
}

void Holder::KeepHouse(const std::stop_token& stop, Inbox::Kind kind) {
  const bool drains = kind == Inbox::Kind::kAlignments && options_.align_in_background;
  Clock::duration pause = kPause;
  Clock::time_point last_served;
  Clock::time_point search_due = Clock::now() + kLull;
  std::string error;
  for (;;) {
    std::unique_lock lock(mutex_);
    errors_[Slot(kind)] = error;
    woken_.wait_for(lock, stop, pause, [&] { return drains && written_ && error.empty(); });
    const Clock::time_point start = Clock::now();
    if (drains && std::exchange(written_, false)) search_due = std::max(search_due, start + kLull);
    lock.unlock();
    if (stop.stop_requested()) return;
    Result<> outcome;
    try {
      outcome = Guard([&] {
        if (Serve(kind, stop)) last_served = Clock::now();
        if (!drains) return;
        const bool searches = start >= search_due;
        aligner_->Align(searches ? align::Searches::kInALull : align::Searches::kWhenMany, stop);
        if (searches) search_due = start + kWaitsForASearch * (Clock::now() - start);
      });
    } catch (const align::Cancelled&) {
      return;
    }
    if (outcome.ok()) {
      error.clear();
      pause = Clock::now() - last_served < kPause ? kShortPause : kPause;
    } else {
      if (error != outcome.error().message) {
        error = outcome.error().message;
        store_.hosting().Log(LogLevel::kError,
                             "background work failed, and will be tried again: " + error);
      }
      pause = kAfterFailure;
    }
  }
}

Reply PerformAsGuest(const std::filesystem::path& folder, const Options& options, Request request) {
  const std::stop_token stop = request.stop;
  const Inbox::Ticket ticket(store::Folder(folder, Access::kGuest).inbox(), std::move(request));
  const Options holding{.threads = options.threads,
                        .cache_bytes = options.cache_bytes,
                        .on_progress = options.on_progress,
                        .on_log = options.on_log};
  for (;; std::this_thread::sleep_for(kShortPause)) {
    if (std::optional<Reply> reply = ticket.Collect()) return std::move(*reply);
    if (stop.stop_requested()) store::ThrowCancelled();
    try {
      Holder holder(folder, holding);
      for (const Inbox::Kind kind : kKinds) holder.Serve(kind, stop);
    } catch (const align::Cancelled&) {
      store::ThrowCancelled();
    } catch (const store::Failure& failure) {
      if (failure.code() != ErrorCode::kBusy) throw;
    }
  }
}

}  // namespace hydrastore::api
