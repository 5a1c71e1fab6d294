// `ingest --no-align` of a data set's source graph, written out in each format.

#include <absl/strings/escaping.h>
#include <zlib.h>

#include <cstdio>
#include <memory>

#include "bench/timing.h"
#include "bench/workloads/interface.h"
#include "bench/workloads/workloads.h"
#include "tools/formats/message.h"
#include "tools/formats/output/row_writer.h"

namespace hydrastore::bench {
namespace {

using formats::Cat;
using formats::RowFormat;

std::string AsTable(const std::vector<Row>& rows, RowFormat format) {
  std::string text;
  formats::RowWriter table(format, {"head", "relation", "tail", "start", "end"},
                           [&](std::string_view line) { text += line; });
  for (const Row& row : rows) table.Write({row.head, row.relation, row.tail, row.start, row.end});
  return text;
}

// These have no dates.
std::string AsTriples(const std::vector<Row>& rows, const char* before, const char* after) {
  std::string text;
  for (const Row& row : rows) {
    for (const std::string* term : {&row.head, &row.relation, &row.tail}) {
      text += Cat(before, 'x', absl::BytesToHexString(*term), after, ' ');
    }
    text += ".\n";
  }
  return text;
}

}  // namespace

void TimeFormats(const std::filesystem::path& data_set) {
  std::vector<Row> rows = ReadRows(data_set, "source");
  std::erase_if(rows, [](const Row& row) { return row.is_literal; });
  const auto time = [&](const std::string& name, const std::string& text) {
    const cli::TemporaryFolder folder = ScratchFolder();
    const std::string file = folder.path() / name;
    gzFile stream = gzopen(file.c_str(), name.ends_with(".gz") ? "w" : "wT");
    const std::size_t written = gzfwrite(text.data(), 1, text.size(), stream);
    if (gzclose(stream) != Z_OK || written != text.size())
      throw std::runtime_error("cannot write " + file);
    const double seconds =
        Seconds([&] { RunCommand({"ingest", folder.path() / "store", "g", file, "--no-align"}); });
    std::printf("%-14s %8.0f facts a second\n", name.c_str(),
                static_cast<double>(rows.size()) / seconds);
  };
  time("facts.tsv", AsTable(rows, RowFormat::kTsv));
  time("facts.tsv.gz", AsTable(rows, RowFormat::kTsv));
  time("facts.csv", AsTable(rows, RowFormat::kCsv));
  time("facts.jsonl", AsTable(rows, RowFormat::kJsonLines));
  time("facts.nt", AsTriples(rows, "<http://example.org/", ">"));
  time("facts.ttl", "@prefix e: <http://example.org/> .\n" + AsTriples(rows, "e:", ""));
}

}  // namespace hydrastore::bench
