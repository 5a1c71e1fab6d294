#pragma once

#include <cstdint>
#include <stop_token>
#include <string>
#include <variant>
#include <vector>

#include "align/llm/findings.h"
#include "hydrastore/alignment.h"
#include "hydrastore/judgement.h"
#include "hydrastore/write.h"
#include "store/draft.h"

// All that can be asked of a store's holder, by its own Database or by a guest.
namespace hydrastore::api {

struct WriteRequest {
  std::string graph;
  store::Edit edit;
  bool force = false;
};

struct JudgeRequest {
  std::string source_graph;
  std::string target_graph;
  std::vector<StoredJudgement> judgements;
};

struct SettingsRequest {
  std::string graph;
  SettingsChange change;
};

struct TrimRequest {
  std::uint64_t through = 0;
};

struct AlignRequest {
  enum class Extent : std::uint8_t { kThroughWrite, kAll, kRebuild };

  Extent extent = Extent::kAll;
  std::uint64_t write = 0;
  Stages stages{};
};

struct Request {
  std::variant<AlignRequest, WriteRequest, JudgeRequest, SettingsRequest, TrimRequest,
               llm::Verdicts, llm::EmbeddedNames>
      what;
  bool durable = true;
  std::string log{};  // Of its Token, or empty.
  std::uint64_t offset = 0;
  std::stop_token stop{};  // Of whoever waits in this process.
};

// One of these is filled in.
struct Reply {
  WriteReport written{};
  JudgeReport judged{};
  AlignReport aligned{};
};

}  // namespace hydrastore::api
