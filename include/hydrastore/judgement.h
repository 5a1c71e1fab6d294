#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace hydrastore {

enum class Verdict : std::uint8_t {
  kSame,
  kDifferent,
  kForget,         // Takes back what was said of the pair, or that one entity has no counterpart.
  kNoCounterpart,  // Of one entity. The other ID is empty.
};

// How a judgement came about.
enum class Basis : std::uint16_t {
  kGiven,
  kReview,  // It answers a Question, which is then not asked again.
  kSample,  // The same, of a link drawn as a sample. These estimate the links' precision.
};

// A person's word. It overrules the engine, and replaces any earlier judgement of that pair.
// "No counterpart" and "same" replace each other too.
struct Judgement {
  std::string_view source;
  std::string_view target;
  Verdict verdict = Verdict::kSame;
  std::string_view author{};
  Basis basis = Basis::kGiven;
};

struct StoredJudgement {
  std::string source;
  std::string target;
  Verdict verdict = Verdict::kSame;
  std::string author;
  std::int64_t time = 0;  // When it was stored, in Unix seconds.
  Basis basis = Basis::kGiven;
};

struct JudgeReport {
  std::uint64_t write = 0;  // As in WriteReport.
  std::uint64_t repeated =
      0;  // Judgements that stood already, and now have the new author and time.
  std::vector<StoredJudgement> replaced;  // Earlier ones that were overruled or forgotten.
  bool replayed = false;                  // As in WriteReport.
};

}  // namespace hydrastore
