#include "tools/cli/export.h"

#include <algorithm>
#include <memory>
#include <string>

#include "tools/cli/or_throw.h"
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

void ExportLinks(const Database& database, const GraphPair& graphs, const ExportOptions& options,
                 Output& output) {
  ClearProgress();
  const auto writer = MakeWriter(graphs, options, output);
  OrThrow(database.Export(graphs.source, graphs.target, options.top, [&](const Alignment& source) {
    std::size_t rank = 0;
    for (const Match& target : source.matches) writer->Write(source, target, ++rank);
  }));
  writer->Finish();
  output.Commit();
}

}  // namespace hydrastore::cli
