#include "hydrastore/write.h"

#include <string>

#include "align/api/guard.h"
#include "align/api/text.h"
#include "store/directory.h"
#include "store/draft.h"
#include "store/names.h"

namespace hydrastore {
namespace {

store::Date Stored(const TimePoint& point) {
  return point.known() ? store::Date(point.year(), point.month(), point.day()) : store::Date();
}

}  // namespace

Result<> CheckId(std::string_view id) {
  return api::Guard([&] { api::RequireId(id, "the ID"); });
}

Write::Write() = default;
Write::Write(Write&&) noexcept = default;
Write& Write::operator=(Write&&) noexcept = default;
Write::~Write() = default;

store::Draft& Write::draft() {
  if (!draft_) draft_ = std::make_unique<store::Draft>();
  return *draft_;
}

Result<> Write::AddFact(const Fact& fact) {
  return api::Guard([&] {
    const auto add = [&](std::string_view tail) {
      draft().AddFact(fact.head, fact.relation, tail, Stored(fact.when.start),
                      Stored(fact.when.end));
    };
    api::RequireId(fact.head, "the head");
    api::RequireText(fact.relation, "the relation");
    if (fact.tail_kind == TailKind::kEntity) {
      api::RequireId(fact.tail, "the tail");
      add(fact.tail);
      return;
    }
    api::RequireText(fact.tail, "the literal");
    if (store::IsLabelRelation(fact.relation)) {
      draft().AddName(fact.head, fact.tail);
    } else {
      add(store::kLiteralMark + std::string(fact.tail));
    }
  });
}

Result<> Write::AddName(std::string_view id, std::string_view name) {
  return api::Guard([&] {
    api::RequireId(id, "the ID");
    api::RequireText(name, "the name");
    draft().AddName(id, name);
  });
}

}  // namespace hydrastore
