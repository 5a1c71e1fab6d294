#pragma once

#include <chrono>
#include <string>

#include "tools/cli/arguments/common.h"

namespace hydrastore::cli {

// Returns the option of its URL.
inline CLI::Option* AddServer(CLI::App& app, const std::string& prefix, ModelServer& server,
                              const std::string& about) {
  const CLI::Validator filled(
      [](const std::string& text) { return text.empty() ? "it is empty" : ""; }, "");
  CLI::Option* url =
      app.add_option(prefix + "-url", server.url, about)->type_name("URL")->check(filled);
  url->needs(app.add_option(prefix + "-model", server.model, "Its model")
                 ->type_name("NAME")
                 ->check(filled)
                 ->needs(url));
  app.add_option_function<unsigned>(
         prefix + "-timeout",
         [&server](unsigned seconds) { server.timeout = std::chrono::seconds(seconds); },
         "How long it may take to reply (default: 120)")
      ->type_name("SECONDS")
      ->check(CLI::Range(1U, 86'400U))
      ->needs(url);
  return url;
}

// `at_odds` are the command's options under which no model would be asked.
inline void AddModels(CLI::App& app, ModelFlags& models,
                      std::initializer_list<const char*> at_odds = {}) {
  ModelOptions& options = models.options;
  CLI::Option* llm = AddServer(app, "--llm", options.llm,
                               "A language model for doubtful links; key: HYDRASTORE_LLM_KEY");
  app.add_option("--llm-budget", options.llm_budget, "Spend at most this (default: 50 a source)")
      ->type_name("TOKENS")
      ->check(CLI::NonNegativeNumber.description(""))
      ->needs(llm);
  app.add_flag("--llm-all", options.llm_all, "Ask about every source")->needs(llm);
  app.add_flag("--llm-dry-run", models.dry_run, "Print the prompts, and send nothing")->needs(llm);
  CLI::Option* embed =
      AddServer(app, "--embed", options.embed, "An encoder of names; key: HYDRASTORE_EMBED_KEY");
  for (const char* name : at_odds) app.get_option(name)->excludes(llm, embed);
}

}  // namespace hydrastore::cli
