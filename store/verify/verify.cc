#include "store/verify/verify.h"

#include "store/failure.h"
#include "store/opinions.h"
#include "store/verify/audit.h"

namespace hydrastore::store {

std::vector<std::string> Verify(const View& view) {
  std::vector<std::string> problems;
  const Catalog catalog = Catalog::Read(view);
  // A record that cannot be read ends one check, and the others go on.
  const auto run = [&](const std::string& subject, auto check, const auto& what) {
    const Audit audit{view, catalog, subject, problems};
    try {
      check(audit, what);
    } catch (const Failure& failure) {
      if (failure.code() != ErrorCode::kDamaged) throw;
      audit.Require(false, failure.what());
    }
  };
  for (GraphId graph = 0; graph < catalog.graphs.size(); ++graph) {
    const std::string name = '"' + catalog.graphs[graph].name + '"';
    run("the graph " + name, AuditGraph, graph);
    if (graph == kReference) continue;
    run("the judgements of " + name, AuditJudgements, GraphPair{graph});
    run("the answers of " + name, AuditAnswers, GraphPair{graph});
    run("the beliefs of " + name + " (a rebuild mends them)", AuditBeliefs, GraphPair{graph});
    run("the vectors of " + name + " (a rebuild mends them)", AuditDenseStages, GraphPair{graph});
    run("the verdicts on " + name + " (a rebuild mends them)", AuditOpinions, GraphPair{graph});
  }
  const auto read_replies = [](const Audit& audit, const Key& prefix) {
    for (const ModelKind kind : {ModelKind::kLlm, ModelKind::kEmbed}) ReadUsage(audit.view, kind);
    audit.view.Scan(prefix, prefix, [](std::string_view /*key*/, const std::string& record) {
      ModelReply reply;
      DecodeRecord(record, reply);
      return true;
    });
  };
  run("the models' replies", read_replies, RepliesKey());
  // RocksDB checks each block that it reads, also those that hold nothing of the above.
  const auto read_all = [](const Audit& audit, Family family) {
    audit.view.Scan(Key(family), Key(family), [](auto&&... /*record*/) { return true; });
  };
  for (std::size_t family = 0; family < kFamilyCount && problems.empty(); ++family) {
    run("the store", read_all, static_cast<Family>(family));
  }
  return problems;
}

}  // namespace hydrastore::store
