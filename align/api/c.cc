#include "hydrastore/c.h"

#include <cstdlib>
#include <cstring>
#include <new>
#include <utility>
#include <vector>

#include "hydrastore/database.h"
#include "hydrastore/json.h"
#include "store/failure.h"

using namespace hydrastore;

// NOLINTBEGIN(readability-identifier-naming): these are C's names.
struct hydrastore_store {
  Database database;
};
struct hydrastore_write {
  Write write;
};
struct hydrastore_canceller {
  std::stop_source source;
};
// NOLINTEND(readability-identifier-naming)

namespace {

using store::Failure;

constexpr hydrastore_code ToC(ErrorCode code) {
  return static_cast<hydrastore_code>(static_cast<int>(code) + 1);
}
static_assert(ToC(ErrorCode::kCancelled) == HYDRASTORE_CANCELLED);
static_assert(static_cast<int>(Access::kGuest) == HYDRASTORE_GUEST);
static_assert(static_cast<int>(LogLevel::kError) == HYDRASTORE_ERROR);
static_assert(static_cast<int>(Verdict::kNoCounterpart) == HYDRASTORE_NO_COUNTERPART);

// Runs `body` at the edge of C++. Nothing here can throw in turn, even if memory has run out.
hydrastore_code Guard(char** error, auto body) noexcept {
  const auto fail = [error](ErrorCode code, const char* message) {
    if (error != nullptr) *error = strdup(message);
    return ToC(code);
  };
  try {
    body();
    return HYDRASTORE_OK;
  } catch (const Failure& failure) {
    return fail(failure.code(), failure.what());
  } catch (const std::exception& failure) {
    return fail(ErrorCode::kSystem, failure.what());
  } catch (...) {
    return fail(ErrorCode::kSystem, "a callback threw an exception");
  }
}

template <typename T>
T Take(Result<T>&& result) {
  if (!result.ok()) throw Failure(result.error().code, result.error().message);
  return std::move(result).value();
}

void Require(bool holds, const char* cause) {
  if (!holds) throw Failure(ErrorCode::kInvalidArgument, cause);
}

template <typename T>
T& Given(T* pointer) {
  Require(pointer != nullptr, "an argument that is needed is NULL");
  return *pointer;
}

template <typename Item>
std::span<const Item> List(const Item* items, std::size_t count) {
  return {count == 0 ? nullptr : &Given(items), count};
}

// Binds a C visitor, which ends its query by returning other than 0.
template <typename Item>
auto Visitor(int (*visit)(void*, Item), void* context) {
  return [&visit = Given(visit), context](Item item) {
    if (visit(context, item) != 0) throw Failure(ErrorCode::kCancelled, "the visitor stopped it");
  };
}

std::string_view FromC(hydrastore_text text) {
  return text.size == 0 ? "" : std::string_view(&Given(text.data), text.size);
}

std::string_view Path(hydrastore_text text) {
  Require(FromC(text).find('\0') == std::string_view::npos, "the folder's name holds a NUL");
  return FromC(text);
}

Fact FromC(const hydrastore_fact& fact) {
  return {FromC(fact.head),
          FromC(fact.relation),
          FromC(fact.tail),
          {Take(TimePoint::Parse(FromC(fact.start))), Take(TimePoint::Parse(FromC(fact.end)))},
          fact.tail_is_literal ? TailKind::kLiteral : TailKind::kEntity};
}

Judgement FromC(const hydrastore_judgement& judgement) {
  Require(judgement.verdict >= HYDRASTORE_SAME && judgement.verdict <= HYDRASTORE_NO_COUNTERPART,
          "there is no such verdict");
  return {FromC(judgement.source), FromC(judgement.target), static_cast<Verdict>(judgement.verdict),
          FromC(judgement.author)};
}

WriteOptions FromC(const hydrastore_write_options* options) {
  if (options == nullptr) return {};
  Require(options->log.size > 0 || options->offset == 0, "an offset needs the name of its log");
  return {.align = !options->no_align,
          .durable = !options->no_sync,
          .replace = {.facts = options->replace_facts, .names = options->replace_names},
          .force = options->force,
          .dry_run = options->dry_run,
          .token = options->log.size == 0
                       ? std::nullopt
                       : std::optional(Token{FromC(options->log), options->offset})};
}

std::stop_token FromC(const hydrastore_canceller* canceller) {
  return canceller == nullptr ? std::stop_token() : canceller->source.get_token();
}

hydrastore_text ToC(const std::string& text) { return {text.c_str(), text.size()}; }

hydrastore_change ToC(const LinkChange& change) {
  return {change.seq,
          change.linked,
          ToC(change.source_graph),
          ToC(change.source),
          ToC(change.target_graph),
          ToC(change.target),
          change.confidence};
}

Options FromC(const hydrastore_options* given) {
  Options options;
  if (given == nullptr) return options;
  Require(given->access >= HYDRASTORE_CREATE && given->access <= HYDRASTORE_GUEST,
          "there is no such access");
  options.access = static_cast<Access>(given->access);
  options.threads = given->threads;
  options.cache_bytes = given->cache_bytes;
  options.align_in_background = given->align_in_background;
  if (given->on_log != nullptr) {
    options.on_log = [host = *given](LogLevel level, std::string_view line) {
      host.on_log(host.context, static_cast<int>(level), ToC(std::string(line)));
    };
  }
  if (given->on_change != nullptr) {
    options.on_change = [host = *given](const LinkChange& change) {
      const hydrastore_change told = ToC(change);
      host.on_change(host.context, &told);
    };
  }
  return options;
}

void Report(const WriteReport& done, hydrastore_report* report) {
  if (report == nullptr) return;
  *report = {done.write,         done.facts_added,    done.facts_removed,    done.names_added,
             done.names_removed, done.entities_added, done.entities_removed, done.not_found,
             done.replayed};
}

auto MatchVisitor(hydrastore_match_visitor visit, void* context) {
  return [tell = Visitor(visit, context)](const Alignment& entity) {
    for (const Match& match : entity.matches) {
      const hydrastore_match told{ToC(entity.id),  ToC(match.graph), ToC(match.id),
                                  ToC(match.name), match.confidence, match.accepted,
                                  match.judged};
      tell(&told);
    }
  };
}

}  // namespace

const char* hydrastore_version() { return HYDRASTORE_VERSION; }

void hydrastore_free(char* error) { std::free(error); }

hydrastore_code hydrastore_open(hydrastore_text folder, const hydrastore_options* options,
                                hydrastore_store** store, char** error) {
  return Guard(error, [&] {
    Given(store) = nullptr;
    *store = new hydrastore_store{Take(Database::Open(Path(folder), FromC(options)))};
  });
}

void hydrastore_close(hydrastore_store* store) { delete store; }

hydrastore_code hydrastore_refresh(hydrastore_store* store, char** error) {
  return Guard(error, [&] { Take(Given(store).database.Refresh()); });
}

hydrastore_write* hydrastore_write_new() { return new (std::nothrow) hydrastore_write; }

void hydrastore_write_free(hydrastore_write* write) { delete write; }

hydrastore_code hydrastore_add_fact(hydrastore_write* write, const hydrastore_fact* fact,
                                    char** error) {
  return Guard(error, [&] { Take(Given(write).write.AddFact(FromC(Given(fact)))); });
}

hydrastore_code hydrastore_retract_fact(hydrastore_write* write, const hydrastore_fact* fact,
                                        char** error) {
  return Guard(error, [&] { Take(Given(write).write.RetractFact(FromC(Given(fact)))); });
}

hydrastore_code hydrastore_add_name(hydrastore_write* write, hydrastore_text id,
                                    hydrastore_text name, char** error) {
  return Guard(error, [&] { Take(Given(write).write.AddName(FromC(id), FromC(name))); });
}

hydrastore_code hydrastore_retract_name(hydrastore_write* write, hydrastore_text id,
                                        hydrastore_text name, char** error) {
  return Guard(error, [&] { Take(Given(write).write.RetractName(FromC(id), FromC(name))); });
}

hydrastore_code hydrastore_set_name_vector(hydrastore_write* write, hydrastore_text id,
                                           const float* values, size_t count, char** error) {
  return Guard(error,
               [&] { Take(Given(write).write.SetNameVector(FromC(id), List(values, count))); });
}

hydrastore_code hydrastore_remove_entity(hydrastore_write* write, hydrastore_text id,
                                         char** error) {
  return Guard(error, [&] { Take(Given(write).write.RemoveEntity(FromC(id))); });
}

hydrastore_code hydrastore_apply(hydrastore_store* store, hydrastore_text graph,
                                 hydrastore_write* write, const hydrastore_write_options* options,
                                 hydrastore_report* report, char** error) {
  return Guard(error, [&] {
    Write taken = std::move(Given(write).write);
    Report(Take(Given(store).database.Apply(FromC(graph), std::move(taken), FromC(options))),
           report);
  });
}

hydrastore_code hydrastore_remove_graph(hydrastore_store* store, hydrastore_text graph,
                                        const hydrastore_write_options* options,
                                        hydrastore_report* report, char** error) {
  return Guard(error, [&] {
    Report(Take(Given(store).database.RemoveGraph(FromC(graph), FromC(options))), report);
  });
}

hydrastore_code hydrastore_judge(hydrastore_store* store, hydrastore_text source_graph,
                                 hydrastore_text target_graph,
                                 const hydrastore_judgement* judgements, size_t count,
                                 const hydrastore_write_options* options, hydrastore_report* report,
                                 char** error) {
  return Guard(error, [&] {
    std::vector<Judgement> said;
    said.reserve(count);
    for (const hydrastore_judgement& each : List(judgements, count)) said.push_back(FromC(each));
    const JudgeReport done = Take(Given(store).database.Judge(
        FromC(source_graph), FromC(target_graph), said, FromC(options)));
    Report({.write = done.write, .replayed = done.replayed}, report);
  });
}

hydrastore_code hydrastore_last_offset(hydrastore_store* store, hydrastore_text log, bool* found,
                                       uint64_t* offset, char** error) {
  return Guard(error, [&] {
    const auto last = Take(Given(store).database.LastOffset(FromC(log)));
    Given(found) = last.has_value();
    Given(offset) = last.value_or(0);
  });
}

hydrastore_canceller* hydrastore_canceller_new() {
  hydrastore_canceller* canceller = nullptr;
  Guard(nullptr, [&] { canceller = new hydrastore_canceller; });
  return canceller;
}

void hydrastore_cancel(hydrastore_canceller* canceller) {
  if (canceller != nullptr) canceller->source.request_stop();
}

void hydrastore_canceller_free(hydrastore_canceller* canceller) { delete canceller; }

hydrastore_code hydrastore_wait_for(hydrastore_store* store, uint64_t write,
                                    const hydrastore_canceller* canceller, char** error) {
  return Guard(error, [&] { Take(Given(store).database.WaitFor(write, FromC(canceller))); });
}

hydrastore_code hydrastore_align(hydrastore_store* store, const hydrastore_canceller* canceller,
                                 char** error) {
  return Guard(error, [&] { Take(Given(store).database.Align(FromC(canceller))); });
}

hydrastore_code hydrastore_rebuild(hydrastore_store* store, const hydrastore_canceller* canceller,
                                   char** error) {
  return Guard(error, [&] { Take(Given(store).database.Rebuild({}, FromC(canceller))); });
}

hydrastore_code hydrastore_get(hydrastore_store* store, hydrastore_text graph, hydrastore_text id,
                               size_t top, hydrastore_match_visitor visit, void* context,
                               char** error) {
  return Guard(error, [&] {
    MatchVisitor(visit, context)(Take(Given(store).database.Get(FromC(graph), FromC(id), top)));
  });
}

hydrastore_code hydrastore_export(hydrastore_store* store, hydrastore_text source_graph,
                                  hydrastore_text target_graph, size_t top,
                                  hydrastore_match_visitor visit, void* context, uint64_t* seq,
                                  char** error) {
  return Guard(error, [&] {
    const std::uint64_t last = Take(Given(store).database.Export(
        FromC(source_graph), FromC(target_graph), top, MatchVisitor(visit, context)));
    if (seq != nullptr) *seq = last;
  });
}

hydrastore_code hydrastore_facts(hydrastore_store* store, hydrastore_text graph, hydrastore_text id,
                                 hydrastore_text from, hydrastore_text to,
                                 hydrastore_fact_visitor visit, void* context, char** error) {
  return Guard(error, [&] {
    const auto tell = Visitor(visit, context);
    FactQuery query{FromC(id)};
    if (from.size > 0 || to.size > 0) {
      query.during = {Take(TimePoint::Parse(FromC(from))), Take(TimePoint::Parse(FromC(to)))};
    }
    Take(Given(store).database.Facts(FromC(graph), query, [&](const StoredFact& fact) {
      const std::string start = fact.when.start.Iso();
      const std::string end = fact.when.end.Iso();
      const hydrastore_fact told{ToC(fact.head.id), ToC(fact.relation), ToC(fact.tail.id),
                                 ToC(start),        ToC(end),           fact.tail.is_literal};
      tell(&told);
    }));
  });
}

hydrastore_code hydrastore_explain(hydrastore_store* store, hydrastore_text graph,
                                   hydrastore_text id, hydrastore_text other_id,
                                   hydrastore_text_visitor visit, void* context, char** error) {
  return Guard(error, [&] {
    const auto tell = Visitor(visit, context);
    for (const Explanation& why :
         Take(Given(store).database.Explain(FromC(graph), FromC(id), FromC(other_id)))) {
      tell(ToC(ToJson(why)));
    }
  });
}

hydrastore_code hydrastore_changes(hydrastore_store* store, uint64_t* since,
                                   hydrastore_change_visitor visit, void* context, char** error) {
  return Guard(error, [&] {
    const auto tell = Visitor(visit, context);
    Take(Given(store).database.Changes(Given(since), [&](const LinkChange& change) {
      const hydrastore_change told = ToC(change);
      tell(&told);
      *since = change.seq;
    }));
  });
}

hydrastore_code hydrastore_trim_changes(hydrastore_store* store, uint64_t through, char** error) {
  return Guard(error, [&] { Take(Given(store).database.TrimChanges(through)); });
}

hydrastore_code hydrastore_get_status(hydrastore_store* store, hydrastore_status_visitor visit,
                                      void* context, char** error) {
  return Guard(error, [&] {
    const Status status = Take(Given(store).database.GetStatus());
    std::vector<hydrastore_graph> graphs;
    graphs.reserve(status.graphs.size());
    for (const GraphStatus& graph : status.graphs)
      graphs.push_back({ToC(graph.name), graph.entities, graph.facts});
    const hydrastore_status told{status.queued, status.last_change, graphs.data(), graphs.size(),
                                 ToC(status.background_error)};
    Visitor(visit, context)(&told);
  });
}

hydrastore_code hydrastore_verify(hydrastore_store* store, hydrastore_text_visitor visit,
                                  void* context, char** error) {
  return Guard(error, [&] {
    const auto tell = Visitor(visit, context);
    for (const std::string& problem : Take(Given(store).database.Verify())) tell(ToC(problem));
  });
}

hydrastore_code hydrastore_backup(hydrastore_store* store, hydrastore_text folder, char** error) {
  return Guard(error, [&] { Take(Given(store).database.Backup(Path(folder))); });
}
