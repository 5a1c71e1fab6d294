#pragma once

#include <cstdint>
#include <string>

#include "hydrastore/explanation.h"
#include "hydrastore/json.h"

// Pieces of the reports. Those that hold users' text are safe for a terminal.
namespace hydrastore::cli {

std::string Count(std::uint64_t count, const char* one, const char* many);

// "Q42 (Douglas Adams)", and the same behind its graph.
std::string Phrase(const Named& entity);
std::string Phrase(const std::string& graph, const Named& entity);

// "Ingrid Solvang | kept | l1 | 1871-03-04 to 1880"
std::string Phrase(const NamedFact& fact);

// "k1 and Q1 are the same, said ingrid at 2026-03-11T08:30:00Z"
std::string Phrase(const StoredJudgement& judgement);

}  // namespace hydrastore::cli
