#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "tools/cli/arguments/common.h"
#include "tools/formats/message.h"
#include "tools/formats/output/iri.h"
#include "tools/formats/text/ascii.h"

// Options on how files are read and written.
namespace hydrastore::cli {

template <typename Value>
using Choices = std::span<const std::pair<std::string_view, Value>>;

inline constexpr std::array<std::pair<std::string_view, formats::Syntax>, 6> kSyntaxes = {{
    {"tsv", formats::Syntax::kTsv},
    {"csv", formats::Syntax::kCsv},
    {"jsonl", formats::Syntax::kJsonLines},
    {"nt", formats::Syntax::kNTriples},
    {"nq", formats::Syntax::kNQuads},
    {"ttl", formats::Syntax::kTurtle},
}};

inline constexpr std::array<std::pair<std::string_view, OutputFormat>, 5> kLinkFormats = {{
    {"tsv", OutputFormat::kTsv},
    {"csv", OutputFormat::kCsv},
    {"jsonl", OutputFormat::kJsonLines},
    {"sssom", OutputFormat::kSssom},
    {"nt", OutputFormat::kNTriples},
}};
inline constexpr Choices<OutputFormat> kTableFormats = std::span(kLinkFormats).first(3);

template <typename Value>
CLI::Option* AddChoice(CLI::App& app, const std::string& name, Value& value, Choices<Value> choices,
                       const std::string& about) {
  std::string names;
  for (const auto& choice : choices) formats::AppendToList(names, choice.first);
  const auto take = [&value, choices, name, names](const std::string& text) {
    const auto found =
        std::ranges::find(choices, formats::Lower(text), [](auto& each) { return each.first; });
    if (found == choices.end()) throw CLI::ValidationError(name, text + " is not one of " + names);
    value = found->second;
  };
  return AddParsed(app, name, "FORMAT", take, about + ": " + names);
}

// With a side, these are --source-columns and so on.
inline void AddDialect(CLI::App& app, formats::Dialect& dialect, const std::string& side = "") {
  const std::string dashes = side.empty() ? "--" : formats::Cat("--", side, '-');
  const auto about = [&](const char* text) {
    return side.empty() ? text : formats::Cat("For the ", side, " alone");
  };
  const auto take_mappings = [&dialect, name = dashes + "columns"](const CLI::results_t& texts) {
    for (const std::string& text : texts) {
      Usable(name, formats::CheckMapping(
                       dialect.mappings.emplace_back(Usable(name, formats::ParseMapping(text)))));
    }
    return true;
  };
  app.add_option(dashes + "columns", take_mappings,
                 about("Which column is which; repeat it for more facts in a row"))
      ->type_name("head=NAME,...")
      ->take_all();
  app.add_option(dashes + "encoding", dialect.encoding, about("The charset, if it is not UTF-8"))
      ->type_name("NAME");
  const auto take_dates = [&dialect, name = dashes + "date-format"](const std::string& text) {
    dialect.dates = Usable(name, formats::ParseDateFormat(text));
  };
  AddParsed(app, dashes + "date-format", "ORDER", take_dates,
            about("For dates in doubt: dmy, mdy, serial, years"));
  AddChoice<formats::Syntax>(app, dashes + "input-format", dialect.syntax, kSyntaxes,
                             about("If the file does not show it"));
}

inline void AddInputOptions(CLI::App& app, InputOptions& options) {
  AddDialect(app, options.dialect);
  CLI::Option* skip =
      app.add_flag("--skip-bad", options.skip_bad, "Use the good rows, and save the bad ones");
  app.add_option("--rejects", options.rejects_folder, "Save them there (default: this folder)")
      ->type_name("DIR")
      ->check(CLI::ExistingDirectory)
      ->needs(skip);
}

inline void AddOutputOptions(CLI::App& app, OutputOptions& options, Choices<OutputFormat> choices) {
  app.add_option("-o,--output", options.file, "Write there, and not to standard output")
      ->type_name("PATH");
  const std::string usual = options.format == OutputFormat::kCsv ? "csv" : "tsv";
  CLI::Option* format =
      AddChoice(app, "--format", options.format, choices, "By default, as -o ends, or " + usual);
  app.add_flag_callback(
         "--json", [&options] { options.format = OutputFormat::kJsonLines; },
         "The same as --format jsonl")
      ->excludes(format);
}

inline void AddExportOptions(CLI::App& app, ExportOptions& options) {
  AddTop(app, options.top);
  const auto add_listing = [&](const char* name, Listing listing, const char* about) {
    return app.add_flag_callback(
                  name, [&options, listing] { options.listing = listing; }, about)
        ->excludes("--top");
  };
  add_listing("--unmatched", Listing::kUnmatched, "List the sources without a link, and why");
  add_listing("--judgements", Listing::kJudgements, "List what people have said")
      ->excludes("--unmatched");
  AddOutputOptions(app, options.output, kLinkFormats);
  app.add_option("--source-base", options.source_base,
                 "In sssom and nt, what makes an IRI of a source's ID")
      ->type_name("IRI");
  app.add_option("--target-base", options.target_base, "The same for a target's")->type_name("IRI");
}

// They promise a format or a packing, and so must not get TSV or CSV unasked.
inline constexpr auto kOtherEndings = std::to_array<std::string_view>(
    {".json", ".ndjson", ".jsonld",  ".nt",   ".nq",   ".ttl", ".trig",  ".n3",
     ".rdf",  ".owl",    ".xml",     ".html", ".yaml", ".yml", ".sssom", ".xlsx",
     ".xls",  ".ods",    ".parquet", ".gz",   ".zst",  ".bz2", ".xz",    ".zip"});

// Lets the name of the output file choose the format, if no option has.
inline void SettleFormat(const CLI::App& app, OutputOptions& options,
                         Choices<OutputFormat> choices) {
  if (!options.file || app.count("--format") + app.count("--json") > 0) return;
  const std::string name = formats::Lower(*options.file);
  std::string names;
  for (const auto& [extension, format] : choices) {
    const std::string ending = formats::Cat('.', extension);
    if (name.ends_with(ending) || name.ends_with(ending + ".tsv")) {
      options.format = format;
      if (format != OutputFormat::kTsv) return;  // It may yet be .sssom.tsv.
    }
    formats::AppendToList(names, extension);
  }
  for (const std::string_view ending : kOtherEndings) {
    if (!name.ends_with(ending)) continue;
    throw CLI::ValidationError(
        "--output", formats::Cat("cannot write ", ending,
                                 "; give another ending, or --format with one of ", names));
  }
}

inline void SettleFormat(const CLI::App& app, ExportOptions& options) {
  SettleFormat(app, options.output, kLinkFormats);
  const OutputFormat format = options.output.format;
  const bool is_of_links = format == OutputFormat::kSssom || format == OutputFormat::kNTriples;
  if (options.listing != Listing::kLinks && is_of_links) {
    throw CLI::ValidationError("--format", "sssom and nt hold links alone; use tsv, csv or jsonl");
  }
  if (options.top > 0 && is_of_links) {
    throw CLI::ValidationError("--top",
                               "sssom and nt hold accepted links alone, not mere candidates");
  }
  for (const auto& base : {options.source_base, options.target_base}) {
    if (base && !formats::IsIri(*base)) {
      throw CLI::ValidationError(*base +
                                 " is not an absolute IRI, such as https://example.org/id/");
    }
  }
}

}  // namespace hydrastore::cli
