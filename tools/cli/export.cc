#include "tools/cli/export.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <string>

#include "tools/cli/advice.h"
#include "tools/cli/or_throw.h"
#include "tools/cli/phrases.h"
#include "tools/cli/rows.h"
#include "tools/cli/terminal.h"
#include "tools/formats/output/iri.h"
#include "tools/formats/output/link_writer.h"

namespace hydrastore::cli {
namespace {

std::unique_ptr<formats::LinkWriter> MakeWriter(const GraphPair& graphs,
                                                const ExportOptions& options, Output& output) {
  const OutputFormat format = options.output.format;
  const formats::TextSink sink = SinkOf(output, format);
  const formats::Bases bases{options.source_base.value_or(formats::DefaultBase(graphs.source)),
                             options.target_base.value_or(formats::DefaultBase(graphs.target))};
  if (format == OutputFormat::kSssom) return formats::WriteSssom(bases, sink);
  if (format == OutputFormat::kNTriples) return formats::WriteSameAs(bases, sink);
  return formats::WriteLinkTable(RowFormatOf(format), sink);
}

void WarnOfAltered(std::uint64_t cells) {
  if (cells == 0) return;
  Say("TSV loses the tabs, line breaks or outer spaces of " + Count(cells, "cell", "cells") +
      "; --format csv or jsonl keeps them");
}

// Returns whether any is accepted.
bool WriteLinks(const Database& database, const GraphPair& graphs, const ExportOptions& options,
                Output& output) {
  const auto writer = MakeWriter(graphs, options, output);
  bool any = false;
  OrThrow(database.Export(graphs.source, graphs.target, options.top, [&](const Alignment& source) {
    std::size_t rank = 0;
    for (const Match& target : source.matches) {
      writer->Write(source, target, ++rank);
      any |= target.accepted;
    }
  }));
  writer->Finish();
  WarnOfAltered(writer->altered());
  return any;
}

void WriteUnmatched(const Database& database, const GraphPair& graphs, OutputFormat format,
                    Output& output) {
  constexpr std::array kReasons = {"no_candidate", "too_weak", "lost", "judged_alone"};
  formats::RowWriter rows(RowFormatOf(format),
                          {"source", "reason", "candidate", "confidence", "lost_to", "source_name",
                           "candidate_name", "lost_to_name"},
                          SinkOf(output, format));
  OrThrow(database.ListUnmatched(graphs.source, graphs.target, [&](const Unmatched& why) {
    rows.Write({why.entity.id, kReasons.at(static_cast<std::size_t>(why.reason)), why.candidate.id,
                why.confidence, why.winner.id, why.entity.name, why.candidate.name,
                why.winner.name});
  }));
  Finish(rows);
}

void WriteJudgements(const Database& database, const GraphPair& graphs, OutputFormat format,
                     Output& output) {
  formats::RowWriter rows(RowFormatOf(format), kJudgementColumns, SinkOf(output, format));
  OrThrow(database.ListJudgements(graphs.source, graphs.target, [&](const StoredJudgement& said) {
    WriteJudgement(said, rows);
  }));
  Finish(rows);
}

}  // namespace

formats::RowFormat RowFormatOf(OutputFormat format) {
  if (format == OutputFormat::kJsonLines) return formats::RowFormat::kJsonLines;
  return format == OutputFormat::kCsv ? formats::RowFormat::kCsv : formats::RowFormat::kTsv;
}

formats::TextSink SinkOf(Output& output, OutputFormat format) {
  if (!output.IsTerminal() || format == OutputFormat::kJsonLines) {
    return [&output](std::string_view text) { output.Write(text); };
  }
  return [&output](std::string_view text) {
    while (!text.empty()) {
      const std::size_t end = std::min(text.find_first_of("\t\n"), text.size());
      output.Write(Printable(text.substr(0, end)).append(text.substr(end, 1)));
      text.remove_prefix(std::min(end + 1, text.size()));
    }
  };
}

void Finish(formats::RowWriter& rows) {
  rows.Finish();
  WarnOfAltered(rows.altered());
}

void Export(const Database& database, const GraphPair& graphs, const ExportOptions& options,
            Output& output) {
  ClearProgress();
  const OutputFormat format = options.output.format;
  if (options.listing == Listing::kUnmatched) WriteUnmatched(database, graphs, format, output);
  if (options.listing == Listing::kJudgements) WriteJudgements(database, graphs, format, output);
  const bool none =
      options.listing == Listing::kLinks && !WriteLinks(database, graphs, options, output);
  output.Commit();
  if (none) ExplainNoLinks(database, graphs);
}

}  // namespace hydrastore::cli
