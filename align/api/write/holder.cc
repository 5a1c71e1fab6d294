#include "align/api/write/holder.h"

#include <chrono>
#include <type_traits>
#include <utility>

#include "align/api/write/aligner.h"
#include "align/api/write/staging.h"
#include "store/failure.h"
#include "store/folder.h"

namespace hydrastore::api {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr auto kPause = 25ms;      // Between looks into the inbox.
constexpr auto kShortPause = 2ms;  // While a guest is likely to ask again.
constexpr auto kAfterFailure = 1s;

constexpr std::array kKinds = {Inbox::Kind::kWrites, Inbox::Kind::kAlignments};

std::size_t Slot(Inbox::Kind kind) { return static_cast<std::size_t>(kind); }

}  // namespace

Holder::Holder(const std::filesystem::path& folder, Options options)
    : options_(std::move(options)),
      store_(folder, options_.access),
      aligner_(std::make_unique<Aligner>(store_, options_)),
      inbox_(store_.folder().inbox()) {
  inbox_.Sweep();
  Serve(Inbox::Kind::kWrites);  // They came before any of this holder's own.
  for (const Inbox::Kind kind : kKinds) {
    threads_[Slot(kind)] =
        std::jthread([this, kind](const std::stop_token& stop) { KeepHouse(stop, kind); });
  }
}

Holder::~Holder() { aligner_->Cancel(); }

std::string Holder::background_error() const {
  const std::scoped_lock lock(mutex_);
  return errors_[0].empty() ? errors_[1] : errors_[0];
}

Reply Holder::Align(const AlignRequest& request) {
  using enum AlignRequest::Extent;
  if (request.extent == kRebuild) return {.aligned = aligner_->Rebuild(request.stages)};
  if (request.extent == kAll) return {.aligned = aligner_->Align(align::Searches::kNow)};
  aligner_->WaitFor(request.write);
  return {};
}

Reply Holder::Perform(Request request, std::uint64_t id) {
  const auto perform = [&]<typename What>(What& what) {
    if constexpr (std::is_same_v<What, AlignRequest>) {
      return Align(what);
    } else {
      Reply reply;
      store::Transaction transaction(store_);
      store::Commit(store_, transaction, request.durable, [&](store::Catalog& catalog) {
        // A crash came between the commit and the reply.
        if (id != 0 && std::exchange(catalog.last_request, id) == id) {
          reply.written.write = reply.judged.write = catalog.last_write;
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

bool Holder::Serve(Inbox::Kind kind) {
  const std::scoped_lock lock(serving_[Slot(kind)]);
  return inbox_.Serve(
      kind, [this](Request request, std::uint64_t id) { return Perform(std::move(request), id); });
}

void Holder::KeepHouse(const std::stop_token& stop, Inbox::Kind kind) {
  const bool drains = kind == Inbox::Kind::kAlignments && options_.align_in_background;
  Clock::duration pause = kPause;
  Clock::time_point last_served;
  std::string error;
  for (;;) {
    std::unique_lock lock(mutex_);
    errors_[Slot(kind)] = error;
    woken_.wait_for(lock, stop, pause, [&] { return drains && written_ && error.empty(); });
    const bool is_quiet = drains && !std::exchange(written_, false);
    lock.unlock();
    if (stop.stop_requested()) return;
    try {
      if (Serve(kind)) last_served = Clock::now();
      if (drains) {
        aligner_->Align(is_quiet ? align::Searches::kNow : align::Searches::kWhenMany);
      }
      error.clear();
      pause = Clock::now() - last_served < kPause ? kShortPause : kPause;
    } catch (const align::Cancelled&) {
      return;
    } catch (const std::exception& failure) {
      error = failure.what();
      pause = kAfterFailure;
    }
  }
}

Reply PerformAsGuest(const std::filesystem::path& folder, const Options& options, Request request) {
  const Inbox::Ticket ticket(store::Folder(folder, Access::kGuest).inbox(), std::move(request));
  const Options holding{.threads = options.threads,
                        .cache_bytes = options.cache_bytes,
                        .on_progress = options.on_progress};
  for (;; std::this_thread::sleep_for(kShortPause)) {
    if (std::optional<Reply> reply = ticket.Collect()) return std::move(*reply);
    try {
      Holder holder(folder, holding);
      for (const Inbox::Kind kind : kKinds) holder.Serve(kind);
    } catch (const store::Failure& failure) {
      if (failure.code() != ErrorCode::kBusy) throw;
    }
  }
}

}  // namespace hydrastore::api
