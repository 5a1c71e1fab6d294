#include "tools/formats/rdf/rdf_reader.h"

#define XXH_INLINE_ALL
#include <absl/strings/str_cat.h>
#include <xxhash.h>

#include <functional>
#include <optional>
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

// `quoted` is the triple that `triple` speaks of, or null.
using Visit = std::function<void(const Triple& triple, const Triple* quoted, const Position&)>;

void ForEachTriple(const RdfFile& file, const Observer& observer, const Visit& visit) {
  StatementReader statements(*file.document);
  RdfParser parser(file.document->syntax, file.blank_prefix);
  Statement statement;
  for (std::uint64_t count = 1; statements.Next(statement); ++count) {
    const auto& [position, text, quote_end, flaw] = statement;
    try {
      if (!flaw.empty()) throw RowError(flaw);
      std::optional<Triple> quoted;
      if (quote_end > 0) {
        const auto inner = parser.Parse(text.substr(2, quote_end - 2) + " .");
        if (inner.size() != 1) throw RowError("<< >> must hold one triple");
        quoted = inner.front();
      }
      for (const Triple& triple :
           quoted ? parser.Parse(Cat('<', kQuotedTriple, "> ", text.substr(quote_end + 2)))
                  : parser.Parse(text)) {
        visit(triple, quoted && triple.subject == kQuotedTriple ? &*quoted : nullptr, position);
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
