#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "hydrastore/audit.h"
#include "store/store.h"

// As Database's methods of the same names. Each needs a view of every column family.
namespace hydrastore::api {

struct GraphNames {
  std::string_view source;
  std::string_view target;
};

void ListUnmatched(const store::View& view, GraphNames graphs,
                   const std::function<void(const Unmatched&)>& visit);

void ListJudgements(const store::View& view, GraphNames graphs,
                    const std::function<void(const StoredJudgement&)>& visit);

std::vector<Question> Review(const store::View& view, GraphNames graphs, ReviewOptions options);

Prospects Assess(const store::View& view, GraphNames graphs);

}  // namespace hydrastore::api
