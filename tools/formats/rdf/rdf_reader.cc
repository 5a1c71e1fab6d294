#include "tools/formats/rdf/rdf_reader.h"

#define XXH_INLINE_ALL
#include <absl/strings/str_cat.h>
#include <xxhash.h>

#include <functional>
#include <string>
#include <vector>

#include "tools/formats/dates.h"
#include "tools/formats/rdf/annotations.h"
#include "tools/formats/rdf/parser.h"
#include "tools/formats/rdf/statements.h"
#include "tools/formats/text/ascii.h"

namespace hydrastore::formats {
namespace {

// Stands for a quoted triple, which serd does not read, as the subject of what is said of it.
constexpr std::string_view kQuotedTriple = "urn:hydrastore:quoted-triple";

struct RdfFile {
  const Document* document;
  // From a hash of its lines: the same for the same file under any name, and for no other.
  std::string blank_prefix;
  bool may_be_annotated;
};

RdfFile Survey(const Document& document) {
  std::uint64_t hash = 0;
  bool may_be_annotated = false;
  LineReader lines(document.input);
  for (std::string_view line; lines.Next(line);) {
    hash = XXH3_64bits_withSeed(line.data(), line.size(), hash);
    may_be_annotated |= Trimmed(line).starts_with("<<");
  }
  return {&document, absl::StrCat("_:f", absl::Hex(hash, absl::kZeroPad16), "-"), may_be_annotated};
}

// Makes two statements of it: the quoted triple, and what is said of that.
void Unquote(const Statement& statement, std::string& plain) {
  plain.assign(statement.text, 2, statement.quote_end - 2).append(" . <").append(kQuotedTriple);
  plain.append("> ").append(statement.text, statement.quote_end + 2);
}

// `quoted` is the triple that `triple` speaks of, or null.
using Visit = std::function<void(const Triple& triple, const Triple* quoted, const Position&)>;

void ForEachTriple(const RdfFile& file, const Observer& observer, const Visit& visit) {
  StatementReader statements(*file.document);
  RdfParser parser(file.document->syntax, file.blank_prefix);
  Statement statement;
  std::string unquoted;
  for (std::uint64_t count = 1; statements.Next(statement); ++count) {
    const auto& [position, text, quote_end, flaw] = statement;
    try {
      if (!flaw.empty()) throw RowError(flaw);
      const bool quotes = quote_end > 0;
      if (quotes) Unquote(statement, unquoted);
      const std::span<const Triple> triples = parser.Parse(quotes ? unquoted : text);
      if (quotes && (triples.size() < 2 || triples[0].subject == kQuotedTriple ||
                     triples[1].subject != kQuotedTriple)) {
        throw RowError("<< >> must hold one triple");
      }
      for (const Triple& triple : triples.subspan(quotes ? 1 : 0)) {
        visit(triple, quotes && triple.subject == kQuotedTriple ? triples.data() : nullptr,
              position);
      }
    } catch (const RowError& error) {
      Reject(observer, {position, error.what(), text, parser.directives()});
    }
    if (count % kRowsPerReport == 0) observer.on_rows(kRowsPerReport);
  }
}

TimePoint DateOf(const Triple& annotation) {
  const Result<TimePoint> date = ReadLoneDate(annotation.object);
  CheckRow(date);
  return date.value();
}

void Gather(const RdfFile& file, Annotations& annotations) {
  ForEachTriple(file, kUnobserved, [&](const Triple& triple, const Triple* quoted, auto&) {
    if (quoted == nullptr) return;
    if (const auto bound = Annotations::BoundOf(triple.predicate)) {
      annotations.Add(*quoted, *bound, DateOf(triple));
    }
  });
}

void Emit(const RdfFile& file, Annotations& annotations, const FactSink& sink,
          const Observer& observer) {
  Tally empty_literals;
  Tally other_annotations;
  ForEachTriple(file, observer, [&](const Triple& said, const Triple* quoted, auto& position) {
    if (quoted != nullptr) {
      if (!Annotations::BoundOf(said.predicate)) return other_annotations.Add(position);
      DateOf(said);  // A bad one was passed over when they were gathered.
    }
    const Triple& triple = quoted != nullptr ? *quoted : said;
    if (triple.is_literal && triple.object.empty()) return empty_literals.Add(position);
    Fact fact{triple.subject,
              triple.predicate,
              triple.object,
              {},
              triple.is_literal ? TailKind::kLiteral : TailKind::kEntity};
    const auto intervals = annotations.Take(triple);
    if (!intervals) return CheckRow(sink(fact));
    for (const Interval& interval : *intervals) {
      fact.when = interval;
      CheckRow(sink(fact));
    }
  });
  empty_literals.Warn("skipping triples whose literal is empty", observer);
  other_annotations.Warn("skipping annotations that are not dates", observer);
}

}  // namespace

void ReadRdf(std::span<const Document> documents, const FactSink& sink, const Observer& observer) {
  std::vector<RdfFile> files;
  Annotations annotations;
  for (const Document& document : documents) {
    const RdfFile& file = files.emplace_back(Survey(document));
    if (file.may_be_annotated) Gather(file, annotations);
  }
  for (const RdfFile& file : files) Emit(file, annotations, sink, observer);
}

}  // namespace hydrastore::formats
