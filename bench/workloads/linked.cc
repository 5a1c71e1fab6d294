// The interfaces within the caller's process.

#include <memory>
#include <optional>

#include "bench/workloads/interface.h"
#include "hydrastore/c.h"
#include "tools/cli/or_throw.h"

namespace hydrastore::bench {
namespace {

using cli::OrThrow;

hydrastore_text Text(const std::string& text) { return {text.data(), text.size()}; }

void Call(auto function, auto... arguments) {
  char* error = nullptr;
  if (function(arguments..., &error) == HYDRASTORE_OK) return;
  const std::unique_ptr<char, void (*)(char*)> owner(error, hydrastore_free);
  throw std::runtime_error(error);
}

constexpr auto kIgnore = [](void* /*context*/, auto /*result*/) { return 0; };

}  // namespace

Interface InCpp(const std::filesystem::path& store) {
  const auto held = std::make_shared<std::optional<Database>>(OrThrow(Database::Open(store)));
  const auto database = [held]() -> Database& { return **held; };
  const auto ignore = [](const auto& /*result*/) {};
  return {.name = "C++",
          .write =
              [=](Verb verb, const std::string& graph, std::span<const Row> rows) {
                const auto change = verb == Verb::kRetract ? &Write::RetractFact : &Write::AddFact;
                Write write;
                for (const Row& row : rows) OrThrow((write.*change)(row.fact()));
                OrThrow(database().Apply(
                    graph, std::move(write),
                    {.align = verb != Verb::kLoad, .replace = {.facts = verb == Verb::kReplace}}));
              },
          .align = [=] { OrThrow(database().Align()); },
          .get = [=](const std::string& id) { OrThrow(database().Get("source", id)); },
          .explain = [=](const std::string& id) { OrThrow(database().Explain("source", id)); },
          .during =
              [=](const std::string& day) {
                const TimePoint when = OrThrow(TimePoint::Parse(day));
                OrThrow(database().Facts("source", {.during = Interval{when, when}}, ignore));
              },
          .export_links = [=] { OrThrow(database().Export("source", "target", 0, ignore)); },
          .verify = [=] { OrThrow(database().Verify()); },
          .reopen =
              [=] {
                held->reset();
                *held = OrThrow(Database::Open(store));
              }};
}

Interface InC(const std::filesystem::path& store) {
  const auto held = std::make_shared<std::shared_ptr<hydrastore_store>>();
  const auto open = [=] {
    held->reset();
    hydrastore_store* opened = nullptr;
    Call(hydrastore_open, Text(store.native()), nullptr, &opened);
    held->reset(opened, hydrastore_close);
  };
  open();
  const auto call = [=](auto function, auto... arguments) {
    Call(function, held->get(), arguments...);
  };
  const hydrastore_text source = hydrastore_str("source");
  const hydrastore_text none{};
  return {.name = "C",
          .write =
              [=](Verb verb, const std::string& graph, std::span<const Row> rows) {
                const std::shared_ptr<hydrastore_write> write(hydrastore_write_new(),
                                                              hydrastore_write_free);
                for (const Row& row : rows) {
                  const hydrastore_fact fact{Text(row.head),  Text(row.relation), Text(row.tail),
                                             Text(row.start), Text(row.end),      row.is_literal};
                  Call(verb == Verb::kRetract ? hydrastore_retract_fact : hydrastore_add_fact,
                       write.get(), &fact);
                }
                hydrastore_write_options options{};
                options.no_align = verb == Verb::kLoad;
                options.replace_facts = verb == Verb::kReplace;
                call(hydrastore_apply, Text(graph), write.get(), &options, nullptr);
              },
          .align = [=] { call(hydrastore_align, nullptr); },
          .get =
              [=](const std::string& id) {
                call(hydrastore_get, source, Text(id), 0U, kIgnore, nullptr);
              },
          .explain =
              [=](const std::string& id) {
                call(hydrastore_explain, source, Text(id), none, kIgnore, nullptr);
              },
          .during =
              [=](const std::string& day) {
                call(hydrastore_facts, source, none, Text(day), Text(day), kIgnore, nullptr);
              },
          .export_links =
              [=] {
                call(hydrastore_export, source, hydrastore_str("target"), 0U, kIgnore, nullptr,
                     nullptr);
              },
          .verify = [=] { call(hydrastore_verify, kIgnore, nullptr); },
          .reopen = open};
}

}  // namespace hydrastore::bench
