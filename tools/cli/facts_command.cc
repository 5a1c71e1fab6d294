#include <array>
#include <string>
#include <vector>

#include "tools/cli/export.h"
#include "tools/cli/opening.h"
#include "tools/cli/or_throw.h"
#include "tools/cli/rows.h"
#include "tools/cli/terminal.h"
#include "tools/formats/message.h"
#include "tools/formats/output/iri.h"

namespace hydrastore::cli {
namespace {

using formats::RowWriter;

void WriteFused(const FusedFact& fused, const std::string& reference, RowWriter& rows) {
  StoredFact fact = fused.fact;
  // One ID in two graphs is two entities, so one without a link says which it is.
  for (FactEnd* end : {&fact.head, &fact.tail}) {
    if (end->graph == reference || end->is_literal || formats::IsIri(end->id)) continue;
    end->id = formats::Cat(end->graph, ':', end->id);
  }
  std::string graphs;
  std::string relations;
  for (const StoredFact& origin : fused.origins) {
    const char* separator = graphs.empty() ? "" : "|";
    graphs.append(separator).append(origin.head.graph);
    relations.append(separator).append(origin.relation);
  }
  constexpr std::array kConflicts = {"", "dates", "tail"};
  WriteFact(fact, {graphs, relations, kConflicts.at(static_cast<std::size_t>(fused.conflict))},
            rows);
}

}  // namespace

ExitStatus Run(const FactsCommand& command) {
  Output output(command.output.file);
  const Database database =
      command.fused ? OpenForAnswers(command.store) : OpenToRead(command.store);
  std::vector<std::string> columns = kFactColumns;
  if (command.fused) columns.insert(columns.end(), {"origin", "origin_relation", "conflict"});
  RowWriter rows(RowFormatOf(command.output.format), columns,
                 SinkOf(output, command.output.format));

  const FactQuery query{command.id, command.during};
  const std::vector<GraphStatus> graphs = OrThrow(database.GetStatus()).graphs;
  const std::string reference = graphs.empty() ? "" : graphs.front().name;
  Result<> listed =
      command.fused
          ? database.FusedFacts(command.graph, query,
                                [&](auto& fact) { WriteFused(fact, reference, rows); })
          : database.Facts(command.graph, query, [&](auto& fact) { WriteFact(fact, {}, rows); });
  if (!listed.ok() && listed.error().code == ErrorCode::kNoSuchEntity) {
    Say(listed.error().message);
    return ExitStatus::kNoSuchEntity;
  }
  OrThrow(std::move(listed));
  Finish(rows);
  output.Commit();
  return ExitStatus::kDone;
}

}  // namespace hydrastore::cli
