#include "tools/server/service.h"

#include <absl/cleanup/cleanup.h>
#include <absl/strings/str_join.h>

#include <array>
#include <functional>
#include <utility>

#include "tools/cli/judging.h"
#include "tools/cli/or_throw.h"
#include "tools/cli/reports.h"
#include "tools/cli/rows.h"
#include "tools/server/backlog.h"
#include "tools/server/body.h"
#include "tools/server/judgements.h"
#include "tools/server/listing.h"
#include "tools/server/parameters.h"

namespace hydrastore::server {
namespace {

using cli::AsJson;
using formats::Document;
using formats::JsonString;
using formats::Observer;
using formats::RowWriter;
using Warnings = std::vector<std::string>;

Refusal ToRefusal(const Error& error) {
  switch (error.code) {
    case ErrorCode::kInvalidArgument:
      return BadRequest(error.message);
    case ErrorCode::kNoSuchGraph:
      return {404, "no_such_graph", error.message};
    case ErrorCode::kNoSuchEntity:
      return {404, "no_such_entity", error.message};
    case ErrorCode::kDamaged:
      return {500, "damaged", error.message};
    default:
      return {500, "system", error.message};
  }
}

template <typename T>
T OrRefuse(Result<T>&& result) {
  if (!result.ok()) throw ToRefusal(result.error());
  return std::move(result).value();
}

// Adds members to a line of JSON that is an object.
std::string With(std::string object, const auto&... members) {
  object.resize(object.rfind('}'));
  return absl::StrCat(object, ",", members..., "}\n");
}

const char* Truth(bool holds) { return holds ? "true" : "false"; }

std::string JsonList(const std::vector<std::string>& texts) {
  const auto quote = [](std::string* out, const std::string& text) { *out += JsonString(text); };
  return absl::StrCat("[", absl::StrJoin(texts, ",", quote), "]");
}

// The list that `query(listing)` fills.
std::string List(const char* name, const Parameters& given, auto query) {
  Listing listing(given.Number("limit", 1000, 1, 1'000'000));
  if (const auto result = query(listing); !result.ok() && !listing.is_cut())
    throw ToRefusal(result.error());
  return listing.Json(name);
}

RowWriter RowsInto(Listing& listing, const std::vector<std::string>& columns) {
  return {formats::RowFormat::kJsonLines, columns, std::bind_front(&Listing::Add, &listing)};
}

WriteOptions OptionsOf(const Parameters& given) {
  if (given.Has("log") != given.Has("offset")) throw BadRequest("log and offset go together");
  WriteOptions options{.align = false, .durable = given.Truth("durable", true)};
  if (given.Has("log")) options.token = {given.Text("log"), given.Number("offset", 0)};
  return options;
}

}  // namespace

class Service::Routes {
 public:
  Routes(const std::filesystem::path& store, Options options, std::chrono::seconds patience,
         std::stop_token stop)
      : patience_(patience), stop_(std::move(stop)), database_(Open(store, std::move(options))) {}

  Response Answer(const Request& request) {
    std::vector<std::string> methods;
    for (Route& route : routes_) {
      if (request.path != route.path) continue;
      methods.emplace_back(route.method);
      if (request.method != route.method) continue;
      const absl::Cleanup timer = [&route, start = Clock::now()] {
        route.latencies.Add(Clock::now() - start);
      };
      return {200, (this->*route.answer)(request, Parameters(request.query, route.parameters))};
    }
    if (methods.empty()) throw Refusal(404, "no_such_path", "there is no such path; try /status");
    const std::string allowed = absl::StrJoin(methods, ", ");
    throw Refusal(405, "wrong_method", request.path + " takes " + allowed, {{"Allow", allowed}});
  }

 private:
  struct Route {
    const char* method;
    const char* path;
    const char* parameters;
    std::string (Routes::*answer)(const Request&, const Parameters&);
    Latencies latencies{};
  };

  Database Open(const std::filesystem::path& store, Options options) {
    options.align_in_background = true;
    options.on_change = [this](const LinkChange& change) {
      const std::scoped_lock lock(feed_mutex_);
      last_change_ = change.seq;
      feed_grew_.notify_all();
    };
    return cli::OrThrow(Database::Open(store, std::move(options)));
  }

  [[nodiscard]] std::chrono::seconds Patience(const Parameters& given,
                                              std::chrono::seconds usual) const {
    return std::chrono::seconds(given.Number("wait", usual.count(), 0, patience_.count()));
  }

  // What every write answers with, once it is aligned or its time is up.
  std::string Acknowledge(std::string report, const auto& done, std::chrono::seconds patience,
                          const Warnings& warnings) {
    const bool aligned = backlog_.Await(done.write, patience, stop_);
    return With(std::move(report), "\"write\":", done.write, ",\"replayed\":", Truth(done.replayed),
                ",\"aligned\":", Truth(aligned), ",\"warnings\":", JsonList(warnings));
  }

  std::string Apply(const Parameters& given, Write write, const Warnings& warnings) {
    const std::string& graph = given.Text("graph");
    const std::chrono::seconds patience = Patience(given, patience_);
    const WriteReport done = OrRefuse(database_.Apply(graph, std::move(write), OptionsOf(given)));
    return Acknowledge(AsJson(cli::IngestReport{graph, done}), done, patience, warnings);
  }

  std::string WriteFacts(const Request& request, const Parameters& given) {
    const bool adds = request.method == "POST";
    Write write;
    const Warnings warnings =
        ReadBody(request, [&](const Document& body, const Observer& observer) {
          formats::ReadFacts(
              body, std::bind_front(adds ? &Write::AddFact : &Write::RetractFact, &write), {},
              observer, adds ? formats::NameColumns::kRead : formats::NameColumns::kIgnore);
        });
    return Apply(given, std::move(write), warnings);
  }

  std::string WriteNames(const Request& request, const Parameters& given) {
    const auto change = request.method == "POST" ? &Write::AddName : &Write::RetractName;
    Write write;
    const Warnings warnings =
        ReadBody(request, [&](const Document& body, const Observer& observer) {
          formats::ReadNames(body, std::bind_front(change, &write), {}, observer);
        });
    return Apply(given, std::move(write), warnings);
  }

  std::string RemoveEntity(const Request& /*request*/, const Parameters& given) {
    Write write;
    OrRefuse(write.RemoveEntity(given.Text("id")));
    return Apply(given, std::move(write), {});
  }

  std::string Judge(const Request& request, const Parameters& given) {
    const std::vector<formats::Link> links = ReadJudgements(request);
    const std::chrono::seconds patience = Patience(given, patience_);
    Warnings warnings;
    const cli::LinkReport report = OrRefuse(cli::JudgeLinks(
        database_, {given.Text("source"), given.Text("target")}, links, "", OptionsOf(given),
        [&](const std::string& warning) { warnings.push_back(warning); }));
    return Acknowledge(AsJson(report), report.judged, patience, warnings);
  }

  std::string Facts(const Request& /*request*/, const Parameters& given) {
    const std::string id = given.TextIfAny("id");
    FactQuery query{id};
    if (given.Has("during")) query.during = OrRefuse(formats::ReadPeriod(given.Text("during")));
    return List("facts", given, [&](Listing& listing) {
      RowWriter rows = RowsInto(listing, cli::kFactColumns);
      return database_.Facts(given.Text("graph"), query,
                             [&](const StoredFact& fact) { cli::WriteFact(fact, {}, rows); });
    });
  }

  std::string Judgements(const Request& /*request*/, const Parameters& given) {
    return List("judgements", given, [&](Listing& listing) {
      RowWriter rows = RowsInto(listing, cli::kJudgementColumns);
      return database_.ListJudgements(
          given.Text("source"), given.Text("target"),
          [&](const StoredJudgement& said) { cli::WriteJudgement(said, rows); });
    });
  }

  std::string Get(const Request& /*request*/, const Parameters& given) {
    return AsJson(OrRefuse(database_.Get(given.Text("graph"), given.Text("id"),
                                         given.Number("top", 0, 0, kMaxCandidates))));
  }

  // Most of a look-up's time is the round trip, so many may share one.
  std::string GetMany(const Request& /*request*/, const Parameters& given) {
    const std::string& graph = given.Text("graph");
    const std::size_t top = given.Number("top", 0, 0, kMaxCandidates);
    Listing listing(given.Texts("id").size());
    std::vector<std::string> unknown;
    for (const std::string& id : given.Texts("id")) {
      Result<Alignment> found = database_.Get(graph, id, top);
      if (!found.ok() && found.error().code == ErrorCode::kNoSuchEntity) {
        unknown.push_back(id);
      } else {
        listing.Add(AsJson(OrRefuse(std::move(found))));
      }
    }
    return With(listing.Json("alignments"), "\"unknown\":", JsonList(unknown));
  }

  std::string Explain(const Request& /*request*/, const Parameters& given) {
    const auto all = OrRefuse(
        database_.Explain(given.Text("graph"), given.Text("id"), given.TextIfAny("other")));
    Listing listing(all.size());
    for (const Explanation& why : all) listing.Add(ToJson(why));
    return listing.Json("explanations");
  }

  std::string Changes(const Request& /*request*/, const Parameters& given) {
    std::uint64_t since = given.Number("since", 0);
    const std::chrono::seconds patience = Patience(given, {});
    if (patience.count() > 0 && OrRefuse(database_.GetStatus()).last_change == since) {
      std::unique_lock lock(feed_mutex_);
      feed_grew_.wait_for(lock, stop_, patience, [&] { return last_change_ > since; });
    }
    std::string list = List("changes", given, [&](Listing& listing) {
      return database_.Changes(since, [&](const LinkChange& change) {
        listing.Add(AsJson(change));
        since = change.seq;
      });
    });
    return With(std::move(list), "\"next\":", since);
  }

  std::string Offset(const Request& /*request*/, const Parameters& given) {
    const auto offset = OrRefuse(database_.LastOffset(given.Text("log")));
    return absl::StrCat("{\"offset\":", offset ? std::to_string(*offset) : "null", "}\n");
  }

  std::string GetStatus(const Request& /*request*/, const Parameters& /*given*/) {
    const Status status = OrRefuse(database_.GetStatus());
    std::string latencies = absl::StrCat("\"alignment\":", backlog_.latencies().Json());
    for (const Route& route : routes_) {
      absl::StrAppend(&latencies, ",\"", route.method, " ", route.path,
                      "\":", route.latencies.Json());
    }
    return With(AsJson(status), absl::StrFormat("\"lag_ms\":%.3f", backlog_.lag().count()),
                ",\"background_error\":", JsonString(status.background_error), ",\"latencies\":{",
                latencies, "}");
  }

  static constexpr char kOfWrite[] = "graph, wait, durable, log, offset";
  std::array<Route, 14> routes_ = {{
      {"GET", "/alignment", "graph, id, top", &Routes::Get},
      {"GET", "/alignments", "graph, id, top", &Routes::GetMany},
      {"GET", "/explanations", "graph, id, other", &Routes::Explain},
      {"GET", "/facts", "graph, id, during, limit", &Routes::Facts},
      {"POST", "/facts", kOfWrite, &Routes::WriteFacts},
      {"DELETE", "/facts", kOfWrite, &Routes::WriteFacts},
      {"POST", "/names", kOfWrite, &Routes::WriteNames},
      {"DELETE", "/names", kOfWrite, &Routes::WriteNames},
      {"DELETE", "/entities", "graph, id, wait, durable, log, offset", &Routes::RemoveEntity},
      {"GET", "/judgements", "source, target, limit", &Routes::Judgements},
      {"POST", "/judgements", "source, target, wait, durable, log, offset", &Routes::Judge},
      {"GET", "/changes", "since, limit, wait", &Routes::Changes},
      {"GET", "/offsets", "log", &Routes::Offset},
      {"GET", "/status", "", &Routes::GetStatus},
  }};

  std::chrono::seconds patience_;
  std::stop_token stop_;
  std::mutex feed_mutex_;
  std::condition_variable_any feed_grew_;
  std::uint64_t last_change_ = 0;
  Database database_;  // After what its thread tells of changes.
  Backlog backlog_{database_};
};

Service::Service(const std::filesystem::path& store, Options options, std::chrono::seconds patience,
                 std::stop_token stop)
    : routes_(std::make_unique<Routes>(store, std::move(options), patience, std::move(stop))) {}

Service::~Service() = default;

Response Service::Answer(const Request& request) { return routes_->Answer(request); }

}  // namespace hydrastore::server
