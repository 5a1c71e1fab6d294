#include "hydrastore/database.h"

#include <cmath>
#include <mutex>
#include <utility>

#include "align/api/guard.h"
#include "align/api/query/answer_reader.h"
#include "align/api/query/audit.h"
#include "align/api/query/explainer.h"
#include "align/api/query/fact_reader.h"
#include "align/api/query/fuser.h"
#include "align/api/query/inspector.h"
#include "align/api/text.h"
#include "align/api/write/advisers.h"
#include "align/api/write/holder.h"
#include "align/api/write/staging.h"
#include "store/backup.h"
#include "store/folder.h"
#include "store/offsets.h"
#include "store/verify/verify.h"

namespace hydrastore {
namespace {

using api::AlignRequest;
using api::Guard;
using Extent = AlignRequest::Extent;
using SharedStore = std::shared_ptr<const store::Store>;

StoredJudgement Checked(const Judgement& judgement) {
  const auto& [source, target, verdict, author, basis] = judgement;
  const bool is_of_one = source.empty() != target.empty();
  if (verdict == Verdict::kNoCounterpart && !is_of_one) {
    throw store::Failure(ErrorCode::kInvalidArgument,
                         "\"no counterpart\" is said of exactly one entity");
  }
  if (is_of_one && (verdict == Verdict::kNoCounterpart || verdict == Verdict::kForget)) {
    api::RequireId(source.empty() ? target : source, "a judgement's entity");
  } else {
    api::RequireId(source, "a judgement's source");
    api::RequireId(target, "a judgement's target");
  }
  if (!author.empty()) api::RequireText(author, "a judgement's author");
  const bool is_of_link = verdict == Verdict::kSame || verdict == Verdict::kDifferent;
  if (basis == Basis::kSample && !is_of_link) {
    throw store::Failure(ErrorCode::kInvalidArgument,
                         "a link that was drawn as a sample is the same or different");
  }
  return {std::string(source), std::string(target), verdict, std::string(author), 0, basis};
}

void RequirePlain(const WriteOptions& options, const std::string& what) {
  if (options.dry_run || options.replace != Parts()) {
    throw store::Failure(ErrorCode::kInvalidArgument, what + " take neither dry_run nor replace");
  }
}

api::Request ToWrite(decltype(api::Request::what) what, const WriteOptions& options) {
  const Token token = options.token.value_or(Token());
  if (options.token) api::RequireId(token.log, "the name of the token's log");
  return {std::move(what), options.durable, std::string(token.log), token.offset};
}

}  // namespace

class __attribute__((visibility("hidden"))) Database::State {
 public:
  State(const std::filesystem::path& folder, Options options) : options_(std::move(options)) {
    advisers_ = api::Advisers::Make(options_, std::bind_front(&State::Everything, this),
                                    std::bind_front(&State::Perform, this));
    if (store::Holds(options_.access)) {
      holder_ = std::make_unique<api::Holder>(folder, options_);
    } else {
      static_cast<void>(store::Folder(folder, options_.access));
    }
    folder_ = std::filesystem::absolute(folder);
    if (options_.access == Access::kRead) Published();
    if (advisers_ && holder_ && options_.align_in_background) advisers_->WorkInBackground();
  }

  // With the published column family, at least.
  SharedStore Published() {
    if (holder_) return {SharedStore(), &holder_->store()};
    const std::scoped_lock lock(mutex_);
    if (!reader_) reader_ = OpenReader(store::Scope::kPublished);
    return reader_;
  }

  SharedStore Everything() {
    if (holder_) return Published();
    return OpenReader(store::Scope::kEverything);
  }

  void Refresh() {
    const std::scoped_lock refreshing(refreshing_);
    if (!Published()->IsBehind()) return;
    SharedStore newer = OpenReader(store::Scope::kPublished);
    const std::scoped_lock lock(mutex_);
    reader_.swap(newer);
  }

  api::Reply Perform(api::Request request) {
    if (holder_) return holder_->Perform(std::move(request));
    if (options_.access == Access::kRead) {
      throw store::Failure(ErrorCode::kInvalidArgument, "the store was opened for reading only");
    }
    api::Reply reply = api::PerformAsGuest(folder_, options_, std::move(request));
    const std::scoped_lock lock(refreshing_, mutex_);
    reader_.reset();  // So that the guest reads its own write.
    return reply;
  }

  AlignReport Align(AlignRequest request, std::stop_token stop = {}) {
    if (advisers_) return advisers_->Align(request, std::move(stop));
    return Perform({.what = request, .stop = std::move(stop)}).aligned;
  }

  void WaitFor(std::uint64_t write, std::stop_token stop = {}) {
    Perform({.what = AlignRequest{Extent::kThroughWrite, write}, .stop = std::move(stop)});
  }

  WriteReport Write(std::string_view graph, store::Edit edit, const WriteOptions& options) {
    api::RequireId(graph, "the graph's name");
    api::WriteRequest request{std::string(graph), std::move(edit),
                              options.force || options.dry_run};
    if (options.dry_run) return DryRun(std::move(request));
    const WriteReport report = Perform(ToWrite(std::move(request), options)).written;
    if (options.align) WaitFor(report.write);
    return report;
  }

  [[nodiscard]] std::string background_error() const {
    const std::string error = holder_ ? holder_->background_error() : "";
    return error.empty() && advisers_ ? advisers_->background_error() : error;
  }

 private:
  [[nodiscard]] SharedStore OpenReader(store::Scope scope) const {
    return std::make_shared<store::Store>(folder_, Access::kRead, scope,
                                          store::Hosting{options_.cache_bytes, options_.on_log});
  }

  WriteReport DryRun(api::WriteRequest request) {
    const SharedStore store = Everything();
    const store::View view = store->Snapshot();
    store::Catalog catalog = store::Catalog::Read(view);
    store::Transaction nowhere;
    WriteReport report = api::Stage({view, nowhere, catalog}, std::move(request)).written;
    report.write = 0;
    return report;
  }

  Options options_;
  std::filesystem::path folder_;
  std::mutex refreshing_;
  std::mutex mutex_;  // Guards reader_.
  SharedStore reader_;
  std::unique_ptr<api::Holder> holder_;
  std::unique_ptr<api::Advisers> advisers_;  // Last, since its thread uses the rest.
};

Database::Database(std::unique_ptr<State> state) : state_(std::move(state)) {}
Database::Database(Database&&) noexcept = default;
Database& Database::operator=(Database&&) noexcept = default;
Database::~Database() = default;

Result<Database> Database::Open(const std::filesystem::path& folder, Options options) {
  return Guard([&] {
    if (options.cache_bytes == 0) options.cache_bytes = store::DefaultCacheBytes();
    return Database(std::make_unique<State>(folder, std::move(options)));
  });
}

Result<WriteReport> Database::Apply(std::string_view graph, Write write, WriteOptions options) {
  return Guard([&] {
    store::Edit& edit = write.edit();
    edit.replaces = options.replace;
    edit.replaces.names |= options.replace.facts && !edit.added.names.empty();
    return state_->Write(graph, std::move(edit), options);
  });
}

Result<WriteReport> Database::RemoveGraph(std::string_view graph, WriteOptions options) {
  return Guard([&] {
    store::Edit edit;
    edit.removes_all = true;
    return state_->Write(graph, std::move(edit), options);
  });
}

Result<JudgeReport> Database::Judge(std::string_view source_graph, std::string_view target_graph,
                                    std::span<const Judgement> judgements, WriteOptions options) {
  return Guard([&] {
    RequirePlain(options, "judgements");
    api::JudgeRequest request{std::string(source_graph), std::string(target_graph), {}};
    request.judgements.reserve(judgements.size());
    for (const Judgement& judgement : judgements) request.judgements.push_back(Checked(judgement));
    JudgeReport report = state_->Perform(ToWrite(std::move(request), options)).judged;
    if (options.align) state_->WaitFor(report.write);
    return report;
  });
}

Result<WriteReport> Database::Configure(std::string_view graph, SettingsChange change,
                                        WriteOptions options) {
  return Guard([&] {
    RequirePlain(options, "settings");
    const double minimum = change.min_confidence.value_or(1);
    if (std::isnan(minimum) || minimum <= 0 || minimum > 1) {
      throw store::Failure(ErrorCode::kInvalidArgument,
                           "the minimum confidence must be above 0, and at most 1");
    }
    const WriteReport report =
        state_->Perform(ToWrite(api::SettingsRequest{std::string(graph), change}, options)).written;
    if (options.align) state_->WaitFor(report.write);
    return report;
  });
}

Result<std::optional<std::uint64_t>> Database::LastOffset(std::string_view log) const {
  return Guard([&] {
    api::RequireId(log, "the log's name");
    return store::ReadOffset(state_->Published()->Snapshot(), log);
  });
}

Result<> Database::WaitFor(std::uint64_t write, std::stop_token stop) {
  return Guard([&] { state_->WaitFor(write, std::move(stop)); });
}

Result<AlignReport> Database::Align(std::stop_token stop) {
  return Guard([&] { return state_->Align({Extent::kAll}, std::move(stop)); });
}

Result<AlignReport> Database::Rebuild(Stages stages, std::stop_token stop) {
  return Guard([&] { return state_->Align({Extent::kRebuild, 0, stages}, std::move(stop)); });
}

Result<Alignment> Database::Get(std::string_view graph, std::string_view id,
                                std::size_t top) const {
  return Guard(
      [&] { return api::AnswerReader(state_->Published()->Cached()).Get(graph, id, top); });
}

Result<std::uint64_t> Database::Export(std::string_view source_graph, std::string_view target_graph,
                                       std::size_t top,
                                       const std::function<void(const Alignment&)>& visit) const {
  return Guard([&] {
    return api::AnswerReader(state_->Published()->Snapshot())
        .Export(source_graph, target_graph, top, visit);
  });
}

Result<std::uint64_t> Database::Changes(std::uint64_t since,
                                        const std::function<void(const LinkChange&)>& visit) const {
  return Guard(
      [&] { return api::AnswerReader(state_->Published()->Snapshot()).Changes(since, visit); });
}

Result<> Database::TrimChanges(std::uint64_t through) {
  return Guard([&] { state_->Perform({api::TrimRequest{through}}); });
}

Result<Status> Database::GetStatus() const {
  return Guard([&] {
    Status status = api::AnswerReader(state_->Published()->Snapshot()).GetStatus();
    status.background_error = state_->background_error();
    return status;
  });
}

Result<> Database::Refresh() {
  return Guard([&] { state_->Refresh(); });
}

Result<> Database::Facts(std::string_view graph, const FactQuery& query,
                         const std::function<void(const StoredFact&)>& visit) const {
  return Guard([&] { api::VisitFacts(state_->Everything()->Snapshot(), graph, query, visit); });
}

Result<> Database::FusedFacts(std::string_view graph, const FactQuery& query,
                              const std::function<void(const FusedFact&)>& visit) const {
  return Guard(
      [&] { api::VisitFusedFacts(state_->Everything()->Snapshot(), graph, query, visit); });
}

Result<std::vector<Explanation>> Database::Explain(std::string_view graph, std::string_view id,
                                                   std::string_view other_id) const {
  return Guard([&] { return api::Explain(state_->Everything()->Snapshot(), graph, id, other_id); });
}

Result<> Database::ListUnmatched(std::string_view source_graph, std::string_view target_graph,
                                 const std::function<void(const Unmatched&)>& visit) const {
  return Guard([&] {
    api::ListUnmatched(state_->Everything()->Snapshot(), {source_graph, target_graph}, visit);
  });
}

Result<> Database::ListJudgements(std::string_view source_graph, std::string_view target_graph,
                                  const std::function<void(const StoredJudgement&)>& visit) const {
  return Guard([&] {
    api::ListJudgements(state_->Everything()->Snapshot(), {source_graph, target_graph}, visit);
  });
}

Result<std::vector<Question>> Database::Review(std::string_view source_graph,
                                               std::string_view target_graph,
                                               ReviewOptions options) const {
  return Guard([&] {
    return api::Review(state_->Everything()->Snapshot(), {source_graph, target_graph}, options);
  });
}

Result<Prospects> Database::Assess(std::string_view source_graph,
                                   std::string_view target_graph) const {
  return Guard(
      [&] { return api::Assess(state_->Everything()->Snapshot(), {source_graph, target_graph}); });
}

Result<std::vector<EntityInspection>> Database::Inspect(std::string_view graph,
                                                        std::string_view id) const {
  return Guard([&] { return api::Inspect(state_->Everything()->Snapshot(), graph, id); });
}

Result<StoreInspection> Database::Inspect() const {
  return Guard([&] { return api::Inspect(*state_->Everything()); });
}

Result<std::vector<std::string>> Database::Verify() const {
  return Guard([&] { return store::Verify(state_->Everything()->Snapshot()); });
}

Result<> Database::Backup(const std::filesystem::path& folder) const {
  return Guard([&] { store::Backup(state_->Everything()->Snapshot(), folder); });
}

}  // namespace hydrastore
