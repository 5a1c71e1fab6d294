#include "tools/cli/export.h"

#include <algorithm>
#include <string>

#include "tools/cli/or_throw.h"
#include "tools/cli/reports.h"
#include "tools/cli/terminal.h"

namespace hydrastore::cli {
namespace {

constexpr char kTsvHeader[] =
    "source\ttarget\trank\tconfidence\taccepted\tsource_name\ttarget_name\n";

void AppendTsv(const ExportRow& row, bool for_terminal, std::string& text) {
  const auto cell = [&](std::string_view value, char end = '\t') {
    const auto start = static_cast<std::ptrdiff_t>(text.size());
    text += value;
    const auto breaks_row = [](char c) { return c == '\t' || c == '\n' || c == '\r'; };
    std::replace_if(text.begin() + start, text.end(), breaks_row, ' ');
    if (for_terminal) text.replace(start, value.size(), Printable(text.substr(start)));
    text += end;
  };
  cell(row.source.id);
  cell(row.target.id);
  cell(std::to_string(row.rank));
  cell(FourDecimals(row.target.confidence));
  cell(row.target.accepted ? "true" : "false");
  cell(row.source.name);
  cell(row.target.name, '\n');
}

}  // namespace

void ExportLinks(const Database& database, const GraphPair& graphs, const ExportOptions& options,
                 Output& output) {
  ClearProgress();
  const bool for_terminal = output.IsTerminal();
  // The header waits for the first source, so that a wrong graph name prints nothing.
  std::string text = options.json ? "" : kTsvHeader;
  OrThrow(database.Export(graphs.source, graphs.target, options.top, [&](const Alignment& source) {
    std::size_t rank = 0;
    for (const Match& target : source.matches) {
      const ExportRow row{source, target, ++rank};
      if (options.json) {
        text += AsJson(row);
      } else {
        AppendTsv(row, for_terminal, text);
      }
    }
    output.Write(text);
    text.clear();
  }));
  output.Write(text);
  output.Commit();
}

}  // namespace hydrastore::cli
