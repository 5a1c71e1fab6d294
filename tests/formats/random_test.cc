#include <rapidcheck.h>

#include <cstdlib>
#include <string>
#include <vector>

#include "tests/formats/readers_fixture.h"
#include "tools/formats/dates.h"
#include "tools/formats/output/link_writer.h"
#include "tools/formats/table/table_reader.h"

namespace hydrastore::formats {
namespace {

using Texts = std::vector<std::string>;

int Below(int limit) { return *rc::gen::resize(100, rc::gen::inRange(0, limit)); }

const std::string& OneOf(const Texts& texts) {
  return texts[Below(static_cast<int>(texts.size()))];
}

std::string Jumble(const Texts& pieces, int most) {
  std::string text;
  for (int count = Below(most + 1); count > 0; --count) text += OneOf(pieces);
  return text;
}

const Texts kAwkward = {"a",
                        "é",
                        "東",
                        " ",
                        "\"",
                        "'",
                        ",",
                        ";",
                        "=",
                        "-",
                        "@",
                        "\t",
                        "\n",
                        "\r",
                        "\\",
                        "#",
                        "<",
                        ">",
                        "%",
                        "{",
                        ":",
                        "http://x/",
                        std::string(1, '\0')};

class RandomFiles : public test::ReadersTest {
 protected:
  RandomFiles() { setenv("RC_PARAMS", "seed=1 max_success=500", /*replace=*/0); }
};

TEST_F(RandomFiles, RowsThatAreWrittenAreReadBack) {
  EXPECT_TRUE(rc::check([&] {
    std::string text;
    RowWriter writer(Below(2) == 0 ? RowFormat::kCsv : RowFormat::kJsonLines, {"x", "y", "n"},
                     [&](std::string_view row) { text += row; });
    Texts written;
    for (std::uint64_t row = 0; row < 4; ++row) {
      written.insert(written.end(), {Jumble(kAwkward, 5), Jumble(kAwkward, 5)});
      writer.Write({written[2 * row], written[2 * row + 1], row});
    }
    const std::vector<Column> columns = {{"x"}, {"y"}};
    const Document document(File(text), dialect_);
    TableReader row(document, columns, dialect_, observer_);
    Texts read;
    row.ForEach(
        [&] { read.insert(read.end(), {std::string(row.Cell(0)), std::string(row.Cell(1))}); });
    RC_ASSERT(read == written);
  }));
}

TEST_F(RandomFiles, NoIdOrNameBreaksATriple) {
  EXPECT_TRUE(rc::check([&] {
    std::string text;
    const auto writer = WriteSameAs({"urn:s:", "urn:t:"}, [&](auto lines) { text += lines; });
    const std::string name = Jumble(kAwkward, 6) + 'x';
    writer->Write({"g", Jumble(kAwkward, 5) + 'x', name, {}}, {"h", Jumble(kAwkward, 5) + 'x', ""},
                  1);
    const Texts facts = Facts(text);
    RC_ASSERT(facts.size() == 2U);
    RC_ASSERT(facts[1].ends_with("#label|" + name + "|?|?|literal"));
  }));
}

TEST_F(RandomFiles, ADateIsRefusedOrIsSpeltSoThatItReadsTheSame) {
  const Texts pieces = {"1952", "03", "3", "25",  "0",  "43831", "99999999999", "-",
                        "-",    "/",  ".", " ",   ",",  "+",     "#",           "T",
                        ":",    "30", "Z", "mar", "th", "bc",    "e",           "\xFF"};
  int read = 0;
  EXPECT_TRUE(rc::check([&] {
    for (int count = 0; count < 20; ++count) {
      const auto date = ReadDate(Jumble(pieces, 6), static_cast<DateFormat>(Below(5)));
      if (!date.ok()) continue;
      read += date.value().point.known() ? 1 : 0;
      const DateReading again = ReadDate(SpellDate(date.value().point)).value();
      RC_ASSERT(again.point == date.value().point && again.kind == DateReading::Kind::kPlain);
    }
  }));
  EXPECT_GT(read, 100);
}

TEST_F(RandomFiles, AMappingIsRefusedOrHasDistinctColumns) {
  EXPECT_TRUE(rc::check([] {
    const auto mapping = ParseMapping(Jumble({"head=", "tail=", "=", ",", "\"", "'", "a", " "}, 8));
    if (!mapping.ok()) return;
    for (const auto& [column, source, is_constant] : mapping.value()) {
      RC_ASSERT(is_constant || !source.empty());
      RC_ASSERT(std::ranges::count(mapping.value(), column, &Assignment::column) == 1);
    }
  }));
}

const Texts kSeeds = {
    "head\trelation\ttail\tstart\na\tr\tb\t03/04/1952\nc\tr\td\t25/03/1952\n",
    "Title\nhead,relation,tail\n\"a, b\",r,\"c\n\"\"d\"\"\"\ne,r,f\n",
    "a;r;b;1990;1991;0.5\nc;r;d;1992;;0.5\n",
    R"({"head":{"id":1,"name":"A"},"relation":"r","tail":"b","v":[1,[2],{"k":3}]})",
    "<urn:a> <urn:r> \"b\\n\"@en <urn:g> .\n_:n <urn:r> <urn:b> .\n",
    R"(@prefix : <urn:> .
BASE <http://example.org/>
:a :r [ :s ( 1 <b> ) ] , """c
d""" .
<< :a :r 1 >> :endDate 1990 .)"};

// Under the sanitizers this also finds what a damaged file does to memory.
TEST_F(RandomFiles, ADamagedFileIsReadOrRefusedByName) {
  KeepBadRows();
  const Texts insertions = {"\"", "'''", "\n", "\r", "\t",   ",",  "<<",
                            ">>", "<",   "[",  "]",  "(",    "{",  "}",
                            "\\", ".",   "#",  ":",  "\xFF", "_:", std::string(1, '\0')};
  EXPECT_TRUE(rc::check([&] {
    std::string text = OneOf(kSeeds);
    for (int edits = Below(4); edits >= 0; --edits) {
      text.replace(Below(static_cast<int>(text.size()) + 1), Below(4), Jumble(insertions, 2));
    }
    bad_rows_.clear();
    const std::string failure = Failure(text);
    if (failure != "no failure") bad_rows_.push_back(failure);
    for (const std::string& message : bad_rows_)
      RC_ASSERT(message.starts_with((dir_ / "in.tsv").string()));
  }));
}

}  // namespace
}  // namespace hydrastore::formats
