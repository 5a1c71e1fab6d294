#pragma once

#include <array>
#include <initializer_list>
#include <string>
#include <vector>

#include "hydrastore/facts.h"
#include "hydrastore/json.h"
#include "tools/formats/dates.h"
#include "tools/formats/output/row_writer.h"

// Facts and judgements as rows, which the readers take back.
namespace hydrastore::cli {

inline const std::vector<std::string> kFactColumns = {"head", "relation", "tail",      "start",
                                                      "end",  "kind",     "head_name", "tail_name"};

inline void WriteFact(const StoredFact& fact, std::initializer_list<formats::RowWriter::Value> more,
                      formats::RowWriter& rows) {
  const std::string start = formats::SpellDate(fact.when.start);
  const std::string end = formats::SpellDate(fact.when.end);
  std::vector<formats::RowWriter::Value> row = {
      fact.head.id,   fact.relation, fact.tail.id,
      start,          end,           fact.tail.is_literal ? "literal" : "entity",
      fact.head.name, fact.tail.name};
  row.insert(row.end(), more);
  rows.Write(row);
}

inline const std::vector<std::string> kJudgementColumns = {"source", "target", "verdict",
                                                           "reason", "author", "time"};

inline void WriteJudgement(const StoredJudgement& said, formats::RowWriter& rows) {
  constexpr std::array kReasons = {"given", "review", "sample"};
  rows.Write({said.source, said.target, NameOf(said.verdict),
              kReasons.at(static_cast<std::size_t>(said.basis)), said.author,
              Timestamp(said.time)});
}

}  // namespace hydrastore::cli
