#include "align/api/write/inbox.h"

#include <absl/strings/str_format.h>
#include <sys/file.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <random>
#include <vector>

#include "align/api/guard.h"
#include "align/api/write/parcel.h"
#include "store/tokens.h"

namespace hydrastore::api {
namespace {

namespace fs = std::filesystem;

constexpr char kWrite[] = ".write";
constexpr char kAlign[] = ".align";

fs::path ReplyTo(fs::path request) { return request.replace_extension(".reply"); }

fs::path PresenceOf(fs::path request) { return request.replace_extension(".guest"); }

Inbox::File OpenFile(const fs::path& path, const char* mode) {
  return {std::fopen(path.c_str(), mode), std::fclose};
}

// A write that its user has interrupted must not happen later, unannounced.
bool IsAbandoned(const fs::path& request) {
  const Inbox::File presence = OpenFile(PresenceOf(request), "re");
  return presence ? flock(fileno(presence.get()), LOCK_SH | LOCK_NB) == 0 : errno == ENOENT;
}

void Discard(const fs::path& request) {
  std::error_code ignored;
  for (const fs::path& file : {request, ReplyTo(request), PresenceOf(request)})
    fs::remove(file, ignored);
}

std::vector<fs::path> List(const fs::path& folder, const char* extension) {
  std::vector<fs::path> files;
  std::error_code missing;
  for (const fs::path& file : fs::directory_iterator(folder, missing)) {
    if (file.extension() == extension) files.push_back(file);
  }
  std::ranges::sort(files);
  return files;
}

void Answer(const fs::path& file, absl::FunctionRef<Reply(Request, std::uint64_t id)> perform) {
  if (IsAbandoned(file)) return Discard(file);
  const std::uint64_t id = store::StableHash(file.filename().string());
  Result<Reply> reply = Guard([&] { return perform(ReadRequest(file), id); });
  if (!fs::exists(file)) return;  // Its guest has given up.
  // The request goes even if there is no room for the reply, so that its guest stops waiting.
  static_cast<void>(Guard([&] { WriteParcel(ReplyTo(file), std::move(reply)); }));
  fs::remove(file);
}

}  // namespace

Inbox::Ticket::Ticket(const fs::path& folder, Request request)
    : request_(folder / absl::StrFormat(
                            "%020d-%08x%s",
                            std::chrono::system_clock::now().time_since_epoch().count(),
                            std::random_device()(),
                            std::holds_alternative<AlignRequest>(request.what) ? kAlign : kWrite)),
      presence_(nullptr, std::fclose) {
  fs::create_directory(folder);
  presence_ = OpenFile(PresenceOf(request_), "we");
  if (!presence_ || flock(fileno(presence_.get()), LOCK_EX) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write in " + folder.string());
  }
  WriteParcel(request_, std::move(request));
}

Inbox::Ticket::~Ticket() { Discard(request_); }

std::optional<Reply> Inbox::Ticket::Collect() const {
  if (fs::exists(request_)) return std::nullopt;
  if (!fs::exists(ReplyTo(request_))) {
    throw store::Failure(
        ErrorCode::kSystem,
        "the store's holder could not reply, as on a full disk; it is safe to try again");
  }
  Result<Reply> reply = ReadReply(ReplyTo(request_));
  if (!reply.ok()) throw store::Failure(reply.error().code, reply.error().message);
  return std::move(reply).value();
}

bool Inbox::Serve(Kind kind, absl::FunctionRef<Reply(Request, std::uint64_t id)> perform) const {
  const std::vector<fs::path> requests = List(folder_, kind == Kind::kWrites ? kWrite : kAlign);
  for (const fs::path& file : requests) Answer(file, perform);
  return !requests.empty();
}

void Inbox::Sweep() const {
  const auto long_ago = fs::file_time_type::clock::now() - std::chrono::days(1);
  for (const char* extension : {".reply", ".guest", kUnfinishedParcel}) {
    for (const fs::path& file : List(folder_, extension)) {
      std::error_code gone;
      if (fs::last_write_time(file, gone) < long_ago && IsAbandoned(file)) fs::remove(file, gone);
    }
  }
}

}  // namespace hydrastore::api
