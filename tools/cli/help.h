#pragma once

// What each --help ends with.
namespace hydrastore::cli::help {

inline constexpr char kProgram[] = R"(Examples:
  Two files in, links out:
    hydrastore match archive.tsv wiki.tsv > links.tsv
  A store that stays aligned while facts arrive (its first graph is the reference):
    hydrastore ingest people.store wiki wiki.tsv
    hydrastore ingest people.store archive archive.tsv
    hydrastore get people.store archive P17

Files are TSV, CSV or JSON Lines, plain, gzip or zstd; - is standard input.
  facts: head relation tail start end    or any table with --columns; or N-Triples, N-Quads, Turtle
  names: id name
  links: source target

Exit status: 0 done, 1 failed, 2 wrong usage, 3 no such entity.
Each command has its own --help.)";

inline constexpr char kMatch[] = R"(Examples:
  hydrastore match archive.tsv wiki.tsv > links.tsv
  hydrastore match archive.tsv.gz wiki.tsv.gz --seeds known.tsv --target-names labels.tsv
  hydrastore match archive.tsv wiki.tsv --store people.store --top 5 -o ranked.tsv
  hydrastore match offices.csv wiki.ttl --source-columns head=id,head_name=person,tail=office
  hydrastore match benchmarks/BETA -o links.tsv)";

inline constexpr char kIngest[] = R"(Examples:
  hydrastore ingest people.store wiki wiki.tsv.gz --names labels.tsv
  hydrastore ingest people.store archive 1990.tsv 1991.tsv --no-align
  hydrastore ingest people.store wiki new.tsv.gz --names new-labels.tsv --replace --dry-run
  hydrastore ingest people.store offices offices.csv --columns 'head=id,relation="held",tail=office'
  hydrastore ingest people.store census 1901.csv --encoding latin1 --date-format dmy --skip-bad
  cat news.tsv | hydrastore ingest people.store archive -)";

inline constexpr char kRetract[] = R"(Examples:
  hydrastore retract people.store archive mistakes.tsv
  hydrastore retract people.store archive --entity P17 --entity P18
  hydrastore retract people.store archive --all --dry-run)";

inline constexpr char kLink[] = R"(Examples:
  hydrastore link people.store archive wiki known.tsv
  hydrastore link people.store archive wiki --pair P17 Q42
  hydrastore link people.store archive wiki --pair P17 Q43 --different --author registry
  hydrastore link people.store archive wiki --no-counterpart P19)";

inline constexpr char kAlign[] = R"(Examples:
  hydrastore align people.store
  hydrastore align people.store --min-confidence 0.9 --graph archive
  hydrastore align people.store --rebuild --threads 4
  hydrastore align people.store --without structure,time    rebuilds, and lasts until the next rebuild)";

inline constexpr char kGet[] = R"(Examples:
  hydrastore get people.store archive P17 P18
  hydrastore get people.store wiki Q42 --top 3 --json
  hydrastore get people.store archive -- -an-id-that-starts-with-a-dash)";

inline constexpr char kExplain[] = R"(Examples:
  hydrastore explain people.store archive P17
  hydrastore explain people.store archive P17 Q43 --json)";

inline constexpr char kInspect[] = R"(Examples:
  hydrastore inspect people.store archive P17
  hydrastore inspect people.store)";

inline constexpr char kExport[] = R"(Examples:
  hydrastore export people.store archive wiki > links.tsv
  hydrastore export people.store archive wiki --unmatched
  hydrastore export people.store wiki archive --top 10 --json -o ranked.jsonl
  hydrastore export people.store archive wiki --format nt --source-base https://example.org/id/)";

inline constexpr char kReview[] = R"(Examples:
  hydrastore review people.store archive wiki                 asks, on a terminal
  hydrastore review people.store archive wiki -o doubts.csv   fill in its verdicts with y or n, then:
  hydrastore link people.store archive wiki doubts.csv
  hydrastore review people.store archive wiki --sample 100    status then estimates the precision)";

inline constexpr char kFacts[] = R"(Examples:
  hydrastore facts people.store archive > archive.tsv
  hydrastore facts people.store archive --during 1914..1918
  hydrastore facts people.store archive P17 --fused)";

inline constexpr char kEval[] = R"(Examples:
  hydrastore eval people.store archive wiki test.tsv
  hydrastore eval people.store archive wiki test.tsv --unmatched alone.tsv --json)";

inline constexpr char kStatus[] = R"(Examples:
  hydrastore status people.store
  hydrastore status people.store --json)";

inline constexpr char kChanges[] = R"(Examples:
  hydrastore changes people.store
  hydrastore changes people.store --since 1200 --follow --json)";

inline constexpr char kVerify[] = R"(Examples:
  hydrastore verify people.store)";

inline constexpr char kBackup[] = R"(Examples:
  hydrastore backup people.store backups/people.store)";

inline constexpr char kServe[] = R"(Examples:
  hydrastore serve people.store
  curl 'http://127.0.0.1:7411/alignment?graph=archive&id=P17'
  HYDRASTORE_TOKEN=$(cat token.txt) hydrastore serve people.store --host 0.0.0.0

With HYDRASTORE_TOKEN set, each request needs the header "Authorization: Bearer TOKEN".)";

}  // namespace hydrastore::cli::help
