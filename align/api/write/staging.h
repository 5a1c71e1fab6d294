#pragma once

#include "align/api/write/request.h"
#include "store/catalog.h"

// Turns a request into changes to a transaction and to the catalog, which the caller commits.
namespace hydrastore::api {

struct Staging {
  const store::View& view;
  store::Transaction& transaction;
  store::Catalog& catalog;
};

Reply Stage(const Staging& staging, WriteRequest request);
Reply Stage(const Staging& staging, JudgeRequest request);
Reply Stage(const Staging& staging, const SettingsRequest& request);
Reply Stage(const Staging& staging, TrimRequest request);
Reply Stage(const Staging& staging, const llm::Verdicts& verdicts);
Reply Stage(const Staging& staging, const llm::EmbeddedNames& embedded);

}  // namespace hydrastore::api
