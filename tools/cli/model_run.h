#pragma once

#include <absl/strings/str_cat.h>

#include <cstdint>
#include <string>

#include "hydrastore/database.h"
#include "tools/cli/commands.h"
#include "tools/cli/or_throw.h"
#include "tools/cli/output.h"
#include "tools/cli/phrases.h"
#include "tools/cli/terminal.h"

namespace hydrastore::cli {

// The models' part in one command. It must outlive the Database that gets its options.
class ModelRun {
 public:
  explicit ModelRun(const ModelFlags& flags) : options_(flags.options) {
    if (!flags.dry_run) return;
    options_.llm_dry_run = [this](std::string_view prompt, std::uint64_t tokens) {
      ClearProgress();
      const std::size_t line_end = prompt.find('\n');
      Print(absl::StrCat(Printable(prompt.substr(0, line_end)), "\n",
                         Printable(prompt.substr(line_end + 1)), "\n\n"));
      ++prompts_;
      tokens_ += tokens;
    };
  }
  ModelRun(const ModelRun&) = delete;
  ModelRun& operator=(const ModelRun&) = delete;

  [[nodiscard]] const ModelOptions& options() const { return options_; }
  [[nodiscard]] bool any() const {
    return !options_.llm.url.empty() || !options_.embed.url.empty();
  }
  [[nodiscard]] bool is_dry() const { return options_.llm_dry_run != nullptr; }

  // Call after aligning.
  void Report(const Database& database) const {
    if (is_dry()) {
      return Say(absl::StrCat("would send ", Count(prompts_, "prompt", "prompts"), " of about ",
                              tokens_, " tokens, and more where the model overturns a link"));
    }
    if (!any()) return;
    const Status status = OrThrow(database.GetStatus());
    if (!options_.embed.url.empty() && !status.embed.problem.empty())
      Say(absl::StrCat("some names have no vector: ", status.embed.problem));
    if (!options_.llm.url.empty() && !status.llm.problem.empty())
      Say(absl::StrCat("the local answers stand where the model gave none: ", status.llm.problem));
  }

 private:
  ModelOptions options_;
  std::uint64_t prompts_ = 0;
  std::uint64_t tokens_ = 0;
};

}  // namespace hydrastore::cli
