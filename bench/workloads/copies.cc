// A larger data set with the habits of a real one: copies of it that share relations, names and
// dates, but no entity.

#include <fstream>
#include <string>
#include <utility>
#include <vector>

#include "bench/data_set.h"
#include "bench/workloads/workloads.h"
#include "tools/formats/output/row_writer.h"

namespace hydrastore::bench {
namespace {

namespace fs = std::filesystem;
using formats::RowWriter;

// Calls `write(table, item, suffix)` for each item of each copy, whose IDs end with the suffix.
void WriteCopies(const fs::path& file, std::vector<std::string> columns, unsigned copies,
                 const auto& items, auto write) {
  std::ofstream stream = NewFile(file);
  RowWriter table(formats::RowFormat::kQuotedTsv, std::move(columns),
                  [&](std::string_view text) { stream << text; });
  for (unsigned copy = 0; copy < copies; ++copy) {
    const std::string suffix = std::to_string(copies + copy);
    for (const auto& item : items) write(table, item, suffix);
  }
  table.Finish();
  stream.close();
}

}  // namespace

void Multiply(const fs::path& data_set, const fs::path& original, unsigned copies) {
  fs::create_directories(data_set);
  for (const std::string side : {"source", "target"}) {
    std::vector<Row> facts;
    std::vector<std::pair<std::string, std::string>> names;
    ReadSide(
        original, side,
        [&](const Fact& fact) { return facts.push_back(Row::Of(fact)), Result<>(); },
        [&](auto id, auto name) { return names.emplace_back(id, name), Result<>(); });
    WriteCopies(data_set / (side + ".tsv"), {"head", "relation", "tail", "start", "end", "kind"},
                copies, facts, [](RowWriter& table, const Row& row, const std::string& suffix) {
                  table.Write({row.head + suffix, row.relation,
                               row.is_literal ? row.tail : row.tail + suffix, row.start, row.end,
                               std::string_view(row.is_literal ? "literal" : "")});
                });
    WriteCopies(data_set / (side + ".names.tsv"), {"id", "name"}, copies, names,
                [](RowWriter& table, const auto& named, const std::string& suffix) {
                  table.Write({named.first + suffix, named.second});
                });
  }
  for (const char* links : {"seeds.tsv", "test.tsv"}) {
    WriteCopies(data_set / links, {"source", "target"}, copies,
                formats::ReadLinks(original / links),
                [](RowWriter& table, const formats::Link& link, const std::string& suffix) {
                  table.Write({link.source + suffix, link.target + suffix});
                });
  }
}

}  // namespace hydrastore::bench
